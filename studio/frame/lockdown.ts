// What the frame's sandbox attribute and its content security policy leave open, closed from inside the frame.
//
// The sketch runs after this, and may replace any function. So what is called later is taken hold of now.
import { element } from '../dom.js';

// A browser looks up and connects to the host of a link or a frame before it asks the policy, or without asking.
const connectingName = /(^|:)(link|i?frame|fencedframe|object|embed)$/i;
/** An XML entity could spell such a tag in another way. */
const connectingMarkup = /<([^\s<>]*:)?(link|i?frame|fencedframe|object|embed)[\s/>]|<!entity/i;
const connecting = 'a link, frame or object element';

/** Closes the ways to the network that no policy covers. `refuse` tells the user. */
export function closeNetwork(refuse: (what: string) => never): void {
  const hasConnecting = connectingMarkup.exec.bind(connectingMarkup);
  const isConnecting = connectingName.exec.bind(connectingName);
  const { apply } = Reflect;

  for (const name of Object.getOwnPropertyNames(window)) {
    if (!/RTCPeerConnection$|^RTC(Ice|Quic)Transport$/.test(name)) continue;
    Reflect.set(window, name, function () {
      refuse('WebRTC');
    });
  }

  for (const [method, at] of [
    ['createElement', 0],
    ['createElementNS', 1],
    ['createDocument', 1],
  ] as const) {
    const owner = method === 'createDocument' ? DOMImplementation.prototype : Document.prototype;
    const create = Reflect.get(owner, method);
    Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
      // As a string, once: an object could give another name the second time.
      if (at < args.length && args[at] && isConnecting((args[at] = `${args[at] as string}`)))
        refuse(connecting);
      return apply(create, this, args);
    });
  }
  const same = (text: string) => text;
  Reflect.get(window, 'trustedTypes')?.createPolicy('default', {
    createHTML: (markup: string) => (hasConnecting(markup) ? refuse(connecting) : markup),
    createScript: same,
    createScriptURL: same,
  });
  // These make elements without asking that policy. And document.open() would remove our listeners.
  remove(
    window,
    'XSLTProcessor',
    ...['Link', 'IFrame', 'Frame', 'Object', 'Embed'].map((tag) => `HTML${tag}Element`),
  );
  remove(Document.prototype, 'open', 'write', 'writeln');
  remove(Document, 'parseHTML');
  for (const { prototype } of [Element, ShadowRoot]) remove(prototype, 'setHTML');
  remove(XMLHttpRequest.prototype, 'responseXML', 'responseType');
  document.head.append(policy("require-trusted-types-for 'script'; trusted-types default"));
}

/**
 * A script element with this code, after which no other can run: neither here nor in a frame inside this one,
 * which would have a fresh window with WebRTC in it. A policy cannot be taken back, and frames inherit it. It has
 * to come into force after this script has started and before its first statement, so the script adds it.
 */
export function lastScript(code: string): HTMLScriptElement {
  const noScripts = policy(
    "script-src 'unsafe-eval'; worker-src blob: data:; frame-src 'none'; object-src 'none'",
  );
  // The directive counts only before the first statement.
  const isStrict = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(['"])use strict\1/.test(code);
  const text = `${isStrict ? "'use strict'; " : ''}document.currentScript.forbidOthers(); ${code}`;
  return Object.assign(element('script', { text }), {
    forbidOthers: document.head.append.bind(document.head, noScripts),
  });
}

export function remove(owner: object, ...names: string[]): void {
  for (const name of names) Reflect.deleteProperty(owner, name);
}

function policy(content: string): HTMLMetaElement {
  return element('meta', { httpEquiv: 'Content-Security-Policy', content });
}
