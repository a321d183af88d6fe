import { describe, expect, test } from 'vitest';
import { readMesh } from '../../../addons/models/index.ts';
import { OwnModel } from '../../../studio/compare/own-model.ts';
import { ModelFiles } from '../../../studio/files/model-files.ts';
import { sortDrop } from '../../../studio/files/sort.ts';

const dropOf = (files) =>
  Object.entries(files).map(([path, text]) => ({ path, file: new File([text], path.split('/').at(-1)) }));
const obj = (mtl = 'material.mtl') => `mtllib ${mtl}\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n`;
const RED = 'newmtl m\nKd 1 0 0\n';
const GREEN = 'newmtl m\nKd 0 1 0\n';
const BLUE = 'newmtl m\nKd 0 0 1\n';
const TRIANGLE = '3 16 0 0 0 1 0 0 0 1 0\n';
const use = (name) => `1 16 0 0 0 1 0 0 0 1 0 0 0 1 ${name}\n`;

/** Drops these in turn, reading each model that comes of it, as a page does. */
async function bring(...drops) {
  const files = new ModelFiles();
  const read = (model, from = files) =>
    readMesh(model.file, model.file.name, {
      folder: from.folder(model),
      library: from.library(),
      onWarning() {},
    });
  const context = {};
  for (const drop of drops) {
    const model = (context.current = await files.add(dropOf(drop), context));
    if (!model) continue;
    const error = await read(model).then(
      () => undefined,
      (thrown) => thrown,
    );
    if (error) Object.assign(context, { waiting: model, missing: error.missing });
    else if (context.waiting?.path === model.path) context.waiting = context.missing = undefined;
  }
  // Through a copy, as after a restart.
  const copy = new ModelFiles(files.drops);
  const meshOf = (path) =>
    read(
      copy.models.find((model) => model.path === path),
      copy,
    );
  const colorOf = async (path) =>
    ['red', 'green', 'blue'][(await meshOf(path)).colors?.indexOf(255)] ?? 'none';
  return { files, current: context.current, meshOf, colorOf };
}

const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => ordersOf(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

describe('sortDrop', () => {
  test('finds the main file among submodels, a library, its samples and hidden files', async () => {
    const { mains, models, libraryRoot } = await sortDrop(
      dropOf({
        'Kit/arm.ldr': TRIANGLE,
        'Kit/._robot.ldr': '',
        'Kit/robot.ldr': use('ARM.ldr'),
        'Kit/LDConfig.ldr': '',
        'Kit/parts/1.dat': TRIANGLE,
        'Kit/models/car.ldr': TRIANGLE,
      }),
    );
    expect(mains.map(({ path }) => path)).toEqual(['Kit/robot.ldr']);
    expect([models.length, libraryRoot]).toEqual([3, 'kit/']);
  });
});

describe('two OBJs whose MTLs share a name', () => {
  const [a, b] = [{ 'a.obj': obj() }, { 'b.obj': obj() }];
  const [red, green] = [{ 'material.mtl': RED }, { 'Material.MTL': GREEN }];

  test.each([
    [
      'each with its own',
      [
        { ...a, ...red },
        { ...b, ...green },
      ],
    ],
    ['each before its own', [a, red, b, green]],
    ['each after its own', [red, a, green, b]],
    ['one with and one before', [{ ...a, ...red }, b, green]],
    ['one before and one with', [a, red, { ...b, ...green }]],
    ['one after and one with', [red, a, { ...b, ...green }]],
    ['a corrected OBJ', [{ ...a, ...red }, { ...b, ...green }, a]],
    ['a corrected MTL', [{ ...a, ...red }, { ...b, 'material.mtl': 'newmtl m\nKd 1 x\n' }, green]],
  ])('keep their colours: %s', async (_, drops) => {
    const { colorOf } = await bring(...drops);
    expect([await colorOf('a.obj'), await colorOf('b.obj')]).toEqual(['red', 'green']);
  });

  test('keep them in folders of one drop, when one is corrected', async () => {
    const both = { 'a/m.obj': obj(), 'a/material.mtl': RED, 'b/m.obj': obj(), 'b/material.mtl': GREEN };
    const { colorOf } = await bring(both, { 'material.mtl': BLUE });
    expect([await colorOf('a/m.obj'), await colorOf('b/m.obj')]).toEqual(['blue', 'green']);
  });

  test('share one that came with both, and its correction', async () => {
    const { colorOf } = await bring({ ...a, ...b, ...red }, green);
    expect([await colorOf('a.obj'), await colorOf('b.obj')]).toEqual(['green', 'green']);
  });

  test("an OBJ does not take a later one's, and is told when it has an earlier one's", async () => {
    expect(await (await bring(a, { ...b, ...green })).colorOf('a.obj')).toBe('none');
    const { files, current, colorOf } = await bring({ ...a, ...red }, b);
    expect(await colorOf('b.obj')).toBe('red');
    expect(files.lenderOf(current, 'material.mtl').path).toBe('a.obj');
  });
});

test('an MTL goes to the model that names it, whichever is on show', async () => {
  const first = { 'a.obj': obj('C:\\art\\a.mtl'), 'a.mtl': RED };
  const { current, colorOf } = await bring(first, { 'b.obj': obj() }, { 'paints/a.mtl': BLUE });
  expect([current.path, await colorOf('a.obj')]).toEqual(['a.obj', 'blue']);
});

describe('an LDraw model and its parts', () => {
  const main = { 'main.ldr': use('arm.ldr') + use('s\\Half.dat') };
  const parts = [{ 'arm.ldr': use('hand.ldr') }, { 'hand.ldr': TRIANGLE }, { 'half.dat': TRIANGLE }];

  test('end as the whole model in every order', async () => {
    for (const order of ordersOf([main, ...parts])) {
      const { current, meshOf } = await bring(...order);
      const result = [current.path, (await meshOf('main.ldr')).faceCount];
      expect(result, order.flatMap(Object.keys).join()).toEqual(['main.ldr', 2]);
    }
  });

  test('parts that come with their own parts and a spare leave the model waiting', async () => {
    const { current } = await bring(main, Object.assign({ 'a-spare.ldr': TRIANGLE }, ...parts));
    expect(current.path).toBe('main.ldr');
  });

  test('a bad part is replaced by its correction, and so is a good one', async () => {
    const whole = Object.assign({}, main, ...parts);
    for (const hand of ['3 16 oops\n', TRIANGLE]) {
      const { current, meshOf } = await bring(
        { ...whole, 'hand.ldr': hand },
        { 'hand.ldr': TRIANGLE.repeat(3) },
      );
      expect([current.path, (await meshOf('main.ldr')).faceCount]).toEqual(['main.ldr', 4]);
    }
  });

  test('another model with a part of the same name opens, and each keeps its own', async () => {
    const kit = (name, faces) => ({ [name]: use('body.ldr'), 'body.ldr': TRIANGLE.repeat(faces) });
    const { current, meshOf } = await bring(kit('car.ldr', 1), kit('van.ldr', 2));
    expect(current.path).toBe('van.ldr');
    expect([(await meshOf('car.ldr')).faceCount, (await meshOf('van.ldr')).faceCount]).toEqual([1, 2]);
  });

  test("a loose file does not stand in for the library's file in another folder", async () => {
    const library = { 'p/48/ring.dat': TRIANGLE.repeat(5) };
    const { meshOf } = await bring(library, { 'ring.dat': TRIANGLE }, { 'main.ldr': use('48\\ring.dat') });
    expect((await meshOf('main.ldr')).faceCount).toBe(5);
  });

  test('the comparison takes them one by one too', async () => {
    const own = new OwnModel();
    for (const drop of [main, ...parts.slice(0, -1)]) {
      await own.add(dropOf(drop));
      await expect(own.read({})).rejects.toThrow('cannot find');
    }
    await own.add(dropOf(parts.at(-1)));
    expect(await own.read({})).toMatchObject({ title: 'main.ldr', mesh: { faceCount: 2 } });
  });
});
