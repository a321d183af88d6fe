import type { Definition, Pointer, Studio } from '../definition.js';
import type { Params } from '../params.js';
import type { Orbit } from './orbit.js';

const clickSlack = 5;

const orbitKeys: Record<string, ((orbit: Orbit) => void) | undefined> = {
  ArrowLeft: (orbit) => orbit.turn(0.1, 0),
  ArrowRight: (orbit) => orbit.turn(-0.1, 0),
  ArrowUp: (orbit) => orbit.turn(0, -0.1),
  ArrowDown: (orbit) => orbit.turn(0, 0.1),
  '+': (orbit) => orbit.zoom(1.15),
  '=': (orbit) => orbit.zoom(1.15),
  '-': (orbit) => orbit.zoom(1 / 1.15),
  '0': (orbit) => orbit.reset(),
};

/** Hands the canvas's pointers and keys to the sketch, and what it leaves to the orbit camera. */
export function watchInput<P extends Params>(
  canvas: HTMLCanvasElement,
  definition: Definition<P>,
  studio: Studio<P>,
): void {
  const { p, redraw } = studio;
  const orbit = definition.orbit ? studio.orbit : undefined;
  const down = new Map<number, Pointer>();
  let hovered: Pointer | undefined;
  let drag: ((at: Pointer) => void) | undefined;
  let travelled = 0;

  function locate(event: PointerEvent, last?: Pointer): Pointer {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * p.width) / box.width;
    const y = ((event.clientY - box.top) * p.height) / box.height;
    return { x, y, dx: x - (last?.x ?? x), dy: y - (last?.y ?? y) };
  }

  function steer(orbit: Orbit, event: PointerEvent, at: Pointer): void {
    const side = Math.min(p.width, p.height);
    const other = [...down.values()].find((pointer) => pointer !== at);
    if (other) {
      const [x, y] = [at.x - other.x, at.y - other.y];
      orbit.zoom(Math.hypot(x, y) / Math.hypot(x - at.dx, y - at.dy) || 1);
      orbit.pan(at.dx / side / 2, at.dy / side / 2);
    } else if (event.shiftKey || event.buttons > 1) orbit.pan(at.dx / side, at.dy / side);
    else orbit.turn((-at.dx / side) * Math.PI, (at.dy / side) * Math.PI);
  }

  // p5 takes every touch, which would keep a phone from scrolling past a canvas that has no use for them.
  canvas.classList.toggle('passive', !orbit && !definition.press);
  canvas.classList.toggle('orbit', Boolean(orbit));

  canvas.addEventListener('pointerdown', (event) => {
    const at = locate(event);
    down.set(event.pointerId, at);
    canvas.setPointerCapture(event.pointerId);
    if (down.size > 1) return;
    travelled = 0;
    drag = definition.press?.(studio, at);
    if (definition.press) redraw();
  });
  canvas.addEventListener('pointermove', (event) => {
    const last = down.get(event.pointerId);
    if (last) {
      const at = locate(event, last);
      down.set(event.pointerId, at);
      travelled += Math.hypot(at.dx, at.dy);
      if (drag) drag(at);
      else if (orbit) steer(orbit, event, at);
    } else definition.hover?.(studio, (hovered = locate(event, hovered)));
    if (last ? drag : 'hover' in definition) redraw();
  });
  canvas.addEventListener('pointerup', (event) => {
    if (!down.delete(event.pointerId) || travelled > clickSlack || !definition.click) return;
    definition.click(studio, locate(event));
    redraw();
  });
  canvas.addEventListener('pointercancel', (event) => down.delete(event.pointerId));
  canvas.addEventListener('keydown', (event) => {
    const move = event.ctrlKey || event.metaKey || event.altKey ? undefined : orbitKeys[event.key];
    if (definition.key) redraw();
    if (definition.key?.(studio, event)) return event.preventDefault();
    if (!orbit || !move) return;
    event.preventDefault();
    move(orbit);
  });
  if (!orbit) return;
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    orbit.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.001)));
  });
}
