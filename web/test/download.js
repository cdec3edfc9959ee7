// Weighs what a first visit downloads before it shows a solved picture.

import { once } from "node:events";
import { createServer, request } from "node:http";

/**
 * Counts bytes between the server and the browser, where a worker's requests show too. The
 * page starts its later downloads as soon as it has a picture, so they are told apart by when
 * they were asked for.
 */
export async function firstDownload(browser, address) {
  const files = [];
  const proxy = createServer((incoming, outgoing) => {
    const file = { path: incoming.url, askedAt: Date.now(), bytes: 0 };
    files.push(file);
    request(new URL(incoming.url, address), { headers: incoming.headers }, (response) => {
      response.on("data", (chunk) => {
        file.bytes += chunk.length;
      });
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    }).end();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("#stage[data-current=true]")) window.solved ??= [Date.now(), performance.now()];
    }).observe(document, { subtree: true, attributes: true });
  });
  await page.goto(`http://127.0.0.1:${proxy.address().port}/`);
  const [solvedAt, elapsed] = await (await page.waitForFunction(() => window.solved)).jsonValue();
  await page.close();
  proxy.close();
  proxy.closeAllConnections();

  return { files: files.filter((file) => file.askedAt <= solvedAt), elapsed };
}

export const megabytes = (files) => files.reduce((sum, file) => sum + file.bytes, 0) / 1e6;
