-- Drives the server from Neovim's own client: a mistake, its fix, and a hint that follows the typing.

local function ask(method, params)
  params.textDocument = vim.lsp.util.make_text_document_params()
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
  return assert(reply.result, vim.inspect(reply))
end

local function on_line(line)
  return { start = { line = line, character = 0 }, ["end"] = { line = line, character = 99 } }
end

local function wait_for_diagnostics(count)
  assert(vim.wait(30000, function()
    return #vim.diagnostic.get(0) == count
  end))
end

local function run()
  local config = { cmd = { os.getenv("ODDSMITH"), "lsp" } }
  vim.lsp.buf_attach_client(0, (vim.lsp.start or vim.lsp.start_client)(config))
  wait_for_diagnostics(1)
  local mistake, line = vim.diagnostic.get(0)[1], vim.fn.getline(6)
  assert(line:sub(mistake.col + 1, mistake.end_col) == "Tnak", vim.inspect(mistake))

  local fixes = ask("textDocument/codeAction", { range = on_line(5), context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  wait_for_diagnostics(0)
  assert(ask("textDocument/inlayHint", { range = on_line(5) })[1].label:find("0.37 damage"))

  vim.cmd("normal! Go2d6 >= 9")
  assert(ask("textDocument/inlayHint", { range = on_line(6) })[1].label == "→ 27.8%")
  vim.cmd("write")
end

local passed, reason = xpcall(run, debug.traceback)
if not passed then
  io.stderr:write(reason)
end
vim.cmd(passed and "qall!" or "cquit")
