// Bytes as text, and made smaller.

type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const standard = text.replaceAll("-", "+").replaceAll("_", "/");
  // Newer browsers have it built in, and start the page a tenth of a second sooner.
  const builtIn = Reflect.get(Uint8Array, "fromBase64") as ((text: string) => Bytes) | undefined;
  if (builtIn) return builtIn(standard);
  const binary = atob(standard);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** In the alphabet for URLs. */
export function toBase64(bytes: Bytes): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function deflated(text: string | Bytes): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function inflated(bytes: Bytes, format: CompressionFormat): Promise<ArrayBuffer> {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format))).arrayBuffer();
}

/** One of the things that the build has put in the page, compressed with gzip. */
export const packed = (id: string): Uint8Array<ArrayBuffer> =>
  fromBase64(document.getElementById(id)?.textContent ?? "");
