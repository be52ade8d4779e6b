// Text, out of the page.

export function download(name: string, extension: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const stem =
    name
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 80) || "odds";
  Object.assign(document.createElement("a"), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function print(page: string): void {
  document.querySelector(".printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {
    className: "printing",
    title: "The sheet",
  });
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.inert = true;
  frame.srcdoc = page;
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.body.append(frame);
}
