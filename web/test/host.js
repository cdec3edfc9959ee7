import { createServer } from "node:http";

/** Runs `visit` on a course page with the given body. It is on localhost, so another site than 127.0.0.1. */
export async function onHostPage(context, body, visit) {
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html>${body}`);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = await context.newPage();
  try {
    await host.goto(`http://localhost:${server.address().port}/`);
    await visit(host);
  } finally {
    await host.close();
    server.closeAllConnections();
    server.close();
  }
}
