// A stand-in for Scryfall on loopback, which knows the pictures that a test gives it.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export async function startScryfall() {
  /** JPEG files by card name. */
  const pictures = new Map();
  const requests = [];
  const http = createServer(async (request, response) => {
    requests.push(request.url);
    if (request.url !== '/cards/collection')
      return response.end(pictures.get(decodeURIComponent(request.url.split('/')[2])));
    const known = (await json(request)).identifiers.filter(({ name }) => pictures.has(name));
    const address = (size, name) => `${origin}/${size}/${encodeURIComponent(name)}`;
    const data = known.map(({ name }) => ({
      name,
      image_uris: { small: address('small', name), normal: address('normal', name) },
    }));
    response.end(JSON.stringify({ data }));
  });
  await once(http.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://127.0.0.1:${http.address().port}`;
  return { origin, pictures, requests };
}
