// The service worker: a whole copy of one build, for when there is no network.
// The builder puts `self.build` before this text.

const worker = /** @type {ServiceWorkerGlobalScope & {build: {name: string, files: string[]}}} */ (
  /** @type {unknown} */ (self)
);
const { scope } = worker.registration;
const PREFIX = `mlreview ${scope} `;
const PAGE_TIMEOUT = 3000; // ms for a page, on a network that neither works nor fails

/** These folders are named by their contents, so what is in them never changes. @param {string} address */
const isImmutable = (address) => /^(assets|python)-\w+\//.test(address.slice(scope.length));

async function install() {
  const cache = await caches.open(PREFIX + worker.build.name);
  const waiting = worker.build.files.map(
    (file) => scope + file.split("/").map(encodeURIComponent).join("/"),
  );
  const copy = async () => {
    for (let address = waiting.pop(); address; address = waiting.pop()) {
      const cached = isImmutable(address) && (await caches.match(address));
      const response =
        cached ||
        (await fetch(address, { cache: isImmutable(address) ? "force-cache" : "no-cache" }));
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      const body = await response.blob();
      // A host that is halfway through a new build could still give an old page.
      if (
        !isImmutable(address) &&
        address.endsWith(".html") &&
        !(await body.text()).includes(worker.build.name)
      ) {
        throw new Error(`${address} is from another build`);
      }
      await cache.put(
        address,
        new Response(body, {
          headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
        }),
      );
    }
  };
  await Promise.all([copy(), copy(), copy()]);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + worker.build.name,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Pages come from the network if it answers, so that a new build shows at once. @param {Request} request */
async function respond(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const cached = await caches.match(address, { cacheName: PREFIX + worker.build.name });
  if (!cached) return fetch(request);
  // A tab that already runs this build asks for its next page, and need not wait for the network.
  const isForThisBuild = request.headers.get("mlreview-build") === worker.build.name;
  if (isImmutable(address) || isForThisBuild) return cached;
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
    (response) => (response.status >= 500 ? cached : response),
    () => cached,
  );
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PAGE_TIMEOUT, cached))]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope))
    event.respondWith(respond(event.request));
});
