// `node build.mjs` writes the package to dist/ and the static site to site/; with --package, only the first.
// `node build.mjs --serve [--port N]` serves the studio, and builds it again whenever its source changes.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, context } from 'esbuild';

const home = import.meta.dirname;
const common = { absWorkingDir: home, bundle: true, target: 'es2022', logLevel: 'warning' };
const modules = { ...common, format: 'esm', splitting: true, chunkNames: 'chunks/[name]-[hash]' };

/**
 * The ES modules. They share chunks, so there is one Mesh class however they are imported. A bundler drops whole
 * chunks that are not used, so the hack, Mesh and each add-on are entries too, which gives each a chunk of its own.
 */
export function buildModules(outdir) {
  const addons = readdirSync(join(home, 'addons')).filter((name) => !name.includes('.'));
  return build({
    ...modules,
    entryPoints: {
      ...Object.fromEntries(addons.map((name) => [`chunks/${name}`, `addons/${name}/index.ts`])),
      'chunks/hack': 'lib/hack/visible.ts',
      'chunks/mesh': 'lib/mesh/mesh.ts',
      index: 'addons/index.ts',
      core: 'lib/index.ts',
      studio: 'studio/index.ts',
      node: 'cli/index.ts',
      cli: 'cli/cli.ts',
    },
    external: ['p5', 'esbuild', 'node:*'],
    outdir,
  });
}

export const scriptTag = {
  ...common,
  entryPoints: ['addons/script-tag.ts'],
  globalName: 'Cull',
  minify: true,
};

/** The studio's scripts: one esbuild configuration each for its pages, its frames, the comparison and the download. */
export function appBuilds(app) {
  const outdir = join(app, 'studio');
  cpSync(join(home, 'node_modules/p5/lib/p5.min.js'), join(outdir, 'p5.min.js'));
  cpSync(join(home, 'node_modules/p5-v1/lib/p5.min.js'), join(outdir, 'p5-1.min.js'));
  const pages = { ...modules, minify: true, outdir };
  return [
    { ...pages, entryPoints: ['studio/page/gallery.ts', 'studio/page/sketch-page.ts'] },
    { ...common, entryPoints: ['studio/frame/runtime.ts'], external: ['p5'], minify: true, outdir },
    { ...pages, entryPoints: { compare: 'studio/compare/page.ts' } },
    { ...scriptTag, outfile: join(app, 'p5.cull.js') },
  ];
}

/** The code behind `npx p5.cull`, straight from its source. */
export async function loadCommands(folder) {
  const outfile = join(folder, 'studio-commands.mjs');
  const esbuild = { path: import.meta.resolve('esbuild'), external: true };
  await build({
    ...common,
    entryPoints: ['cli/studio-commands.ts'],
    platform: 'node',
    format: 'esm',
    plugins: [
      { name: 'esbuild', setup: (plugin) => plugin.onResolve({ filter: /^esbuild$/ }, () => esbuild) },
    ],
    outfile,
  });
  return import(pathToFileURL(outfile).href);
}

async function main(args) {
  const dist = join(home, 'dist');
  const cache = join(home, 'node_modules/.cache/p5.cull');
  const commands = await loadCommands(cache);
  if (args.includes('--serve')) {
    const app = join(cache, 'app');
    rmSync(app, { recursive: true, force: true });
    for (const options of appBuilds(app)) {
      const builder = await context(options);
      // esbuild has printed the error, and builds again once it is mended.
      await builder.rebuild().catch(() => {});
      await builder.watch();
    }
    return commands.serveCommand(
      args.filter((arg) => arg !== '--serve'),
      { home, app },
    );
  }

  rmSync(dist, { recursive: true, force: true });
  await Promise.all([
    buildModules(dist),
    build({ ...scriptTag, outfile: join(dist, 'p5.cull.js') }),
    ...appBuilds(join(dist, 'app')).map((options) => build(options)),
  ]);
  const tsc = join(home, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', join(home, 'tsconfig.build.json')], { stdio: 'inherit' });
  return args.includes('--package') ? 0 : commands.buildCommand(args, { home });
}

if (process.argv[1] === import.meta.filename) process.exitCode = await main(process.argv.slice(2));
