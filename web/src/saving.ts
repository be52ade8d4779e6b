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

/**
 * Prints the page itself, with a sheet in its place, since some phones will not print a frame.
 * They may go on printing after `print` returns, so the sheet stays until the player next does something.
 */
export function print(page: string): void {
  const { head, body } = new DOMParser().parseFromString(page, "text/html");
  const sheet = Object.assign(document.createElement("div"), { className: "printing" });
  for (const style of head.querySelectorAll("style")) sheet.append(Object.assign(style, { media: "print" }));
  sheet.append(...body.childNodes);
  document.querySelector(".printing")?.remove();
  document.body.append(sheet);
  const own = document.getElementById("style");
  own?.setAttribute("media", "screen");
  const putAway = (): void => {
    sheet.remove();
    own?.removeAttribute("media");
  };
  addEventListener("pointerdown", putAway, { once: true });
  sheet.append(
    Object.assign(document.createElement("style"), { media: "print", textContent: "#app { display: none }" }),
  );
  window.print();
}

// The browser's own menu prints the screen, which should then hide nothing.
addEventListener("beforeprint", () => {
  if (!document.querySelector(".printing"))
    for (const fold of document.querySelectorAll<HTMLDetailsElement>(".answer details")) fold.open = true;
});
