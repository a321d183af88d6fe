export interface FetchRouter {
  /** Answers for a file of the site, given its path from the root. Undefined leaves it to the network. */
  source?: (path: string) => Promise<Response | undefined>;
  readonly fetched: Set<string>;
}

/**
 * Routes the site's own files through the result's `source`, because neither a sandboxed frame nor a lone HTML file
 * can fetch them. It has to be in place before p5 loads.
 */
export function routeFetches(): FetchRouter {
  const router: FetchRouter = { fetched: new Set() };
  const networkFetch = window.fetch;
  const root = new URL('.', document.baseURI).href;
  const blobs = new Map<string, string>();

  window.fetch = async (input, options) => {
    const url = input instanceof Request ? input.url : String(input);
    // p5 2 asks for a translation of its messages, and failing that goes to a CDN.
    if (url === `./${navigator.language}.json`) return Response.json({});
    const [href] = new URL(url, root).href.split(/[?#]/);
    if (!href.startsWith(root)) return networkFetch(input, options);
    const path = decodeURIComponent(href.slice(root.length));
    router.fetched.add(path);
    const response = await router.source?.(path);
    if (!response) return networkFetch(input, options);
    if (response.headers.get('content-type')?.startsWith('image/') && !blobs.has(url)) {
      blobs.set(url, URL.createObjectURL(await response.clone().blob()));
    }
    return response;
  };

  // p5 1 fetches an image to learn its type, and then loads it again by its address.
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!;
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    ...source,
    set(url: string) {
      source.set!.call(this, blobs.get(url) ?? url);
    },
  });
  return router;
}
