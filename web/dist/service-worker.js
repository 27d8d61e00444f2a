const VERSION = "eaa9ee081faa7c69";
const FILES = ["./","laufer.wasm","networks.json","icon-180.png","icon-192.png","icon-512.png","icon.svg","licenses.txt","manifest.json","site.css","site.js","worker.js"];
const scope = self;
// Several copies of the site may share an origin.
const FAMILY = `laufer-site ${scope.registration.scope} `;
const CACHE = FAMILY + VERSION;
async function install() {
	const cache = await caches.open(CACHE);
	await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}
async function activate() {
	const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
	await Promise.all(old.map((name) => caches.delete(name)));
	await scope.clients.claim();
}
async function respond(request) {
	const url = request.url.replace(/\/index\.html\b/, "/");
	return await caches.match(url, {
		cacheName: CACHE,
		ignoreSearch: true
	}) ?? fetch(request);
}
scope.oninstall = (event) => event.waitUntil(install());
scope.onactivate = (event) => event.waitUntil(activate());
scope.onmessage = (event) => event.waitUntil(scope.skipWaiting());
scope.onfetch = (event) => event.respondWith(respond(event.request));

