// The service worker. It keeps one version of the page, so that it opens with no network.

declare const VERSION: string;

interface Waiting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as { skipWaiting(): Promise<void>; clients: { claim(): Promise<void> } };

// Other sites may share this origin, and so its caches.
const OURS = `oddsmith ${location.pathname} `;
const FILES = ["./", "manifest.webmanifest", "icon.svg", "icon.png"];

async function install(): Promise<void> {
  const cache = await caches.open(OURS + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const path = url.pathname.replace(/(index|oddsmith)\.html$/, "");
  return (await caches.match(path, { cacheName: OURS + VERSION })) ?? fetch(request);
}

addEventListener("install", (event) => (event as Waiting).waitUntil(install()));
addEventListener("activate", (event) => (event as Waiting).waitUntil(activate()));
addEventListener("fetch", (event) => (event as Fetching).respondWith(answer((event as Fetching).request)));

export {};
