import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { findBrowser } from "../../scripts/find-browser.mjs";

const SUB_PATH = "/some/sub-path";
/** Laying the HUD over the picture through a software GPU costs a quarter of the browser tests' time. */
export const CHEAP_COMPOSITING = "--disable-gpu-compositing";
/** Most tests end before the optimising compilers have paid for themselves. */
const SHORT_RUN = "--js-flags=--no-opt --no-wasm-tier-up --no-wasm-dynamic-tiering";

export async function launchBrowser(extraArgs = [], kind = {}) {
  return chromium.launch({
    executablePath: await findBrowser(kind),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...extraArgs],
  });
}

/** Serves a built folder on loopback, under a sub-path as a static host might. `routes` answer paths of their own. */
export async function serve(folder = "dist/page", routes = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    (routes[request.url.split("?")[0]] ?? files)(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The built page in a browser. `open` gives a page with fresh storage, and `page.errors` lists what it threw. */
export async function startSite(folder = "dist/page", flags = [CHEAP_COMPOSITING, SHORT_RUN], kind = {}) {
  const [server, browser] = await Promise.all([serve(folder), launchBrowser(flags, kind)]);
  return {
    url: server.url,
    browser,
    async open(query = "", { before, ...context } = {}) {
      const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...context });
      page.setDefaultTimeout(120_000);
      page.errors = [];
      page.on("pageerror", (error) => page.errors.push(error.message));
      await before?.(page);
      await page.goto(server.url + query);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
