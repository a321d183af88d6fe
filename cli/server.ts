import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { lookup } from 'mrmime';
import { hashOf, type Site } from './site.js';

export interface Server {
  url: string;
  close(): Promise<void>;
}

/** Serves the site on loopback, at the first free port from `port` on. Port 0 is any. */
export async function serve(site: Site, port = 5173): Promise<Server> {
  const server = createServer((request, response) => {
    try {
      answer(site, request, response);
    } catch (error) {
      response.writeHead(error instanceof URIError ? 400 : 500).end((error as Error).message);
    }
  });
  for (; ; port++) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function answer(site: Site, request: IncomingMessage, response: ServerResponse): void {
  response.setHeader('Content-Type', 'text/plain; charset=utf-8');
  // Another site can point a name of its own at 127.0.0.1, or embed our scripts. Neither gets anything.
  response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) {
    return void response.writeHead(403).end('The studio answers only as 127.0.0.1 or localhost.');
  }
  const url = new URL(request.url!, 'http://localhost');
  const path = decodeURIComponent(url.pathname.slice(1)) || 'index.html';
  if (path === 'studio/changes') return announceChanges(site, url.searchParams.get('sketch'), response);

  const body = site.read(path);
  if (body === undefined) return void response.writeHead(404).end('Not found.');
  const type = (lookup(path) ?? 'application/octet-stream').replace(/^text\/.*/, '$&; charset=utf-8');
  const tag = `"${createHash('sha1').update(body).digest('hex')}"`;
  const fresh = request.headers['if-none-match'] === tag;
  response.writeHead(fresh ? 304 : 200, { 'Content-Type': type, 'Cache-Control': 'no-cache', ETag: tag });
  response.end(fresh ? undefined : body);
}

/**
 * Server-sent events with the hashes of the studio and of one sketch, or of all. It looks instead of watching,
 * which also sees a folder that is made later, an editor that saves by renaming, and imports from anywhere.
 */
function announceChanges(site: Site, name: string | null, response: ServerResponse): void {
  let known = '';
  function look(): void {
    try {
      const sketches = name === null ? hashOf(site.catalogue().cards) : site.sketch(name)?.hash;
      const now = JSON.stringify({ studio: site.studioHash(), sketches });
      if (known !== now) response.write(`data: ${(known = now)}\n\n`);
    } catch (error) {
      // A file may vanish for a moment while it is saved.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') response.destroy();
    }
  }
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
  const timer = setInterval(look, name === null ? 600 : 150);
  response.on('close', () => clearInterval(timer));
  look();
}
