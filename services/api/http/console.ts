// Serves the console's page, which the build bundles into dist/services/api/console/.
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { digestOf } from '../digest.js';

const files = {
  '/': 'index.html',
  '/console.js': 'console.js',
  '/plot.js': 'plot.js',
  '/console.css': 'console.css',
  '/icon.svg': 'icon.svg',
};

// Not helmet's defaults: they allow inline styles, and upgrade requests to HTTPS, which breaks plain HTTP.
const policy = contentSecurityPolicy({
  useDefaults: false,
  directives: {
    defaultSrc: "'none'",
    scriptSrc: "'self'",
    styleSrc: "'self'",
    imgSrc: ["'self'", 'blob:'],
    connectSrc: "'self'",
    baseUri: "'none'",
    formAction: "'none'",
    frameAncestors: "'none'",
    requireTrustedTypesFor: "'script'",
    trustedTypes: "'none'",
  },
});

export function serveConsole(): Router {
  const router = Router();
  for (const [path, file] of Object.entries(files)) {
    let loaded: Awaited<ReturnType<typeof load>> | undefined;
    router.get(path, policy, async (request, response) => {
      const { plain, gzipped, etag } = (loaded ??= await load(file));
      response.type(extname(file)).vary('accept-encoding').set({ etag, 'cache-control': 'no-cache' });
      if (request.acceptsEncodings('gzip')) response.set('content-encoding', 'gzip').send(gzipped);
      else response.send(plain);
    });
  }
  return router;
}

async function load(file: string) {
  const plain = await readFile(new URL(`../console/${file}`, import.meta.url), 'utf8');
  return { plain, gzipped: await promisify(gzip)(plain), etag: `W/"${digestOf(plain)}"` };
}
