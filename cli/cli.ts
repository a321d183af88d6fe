#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const usage = `Usage:
  p5.cull [--port N]                 serve the gallery, with your ./sketches
  p5.cull new NAME [--from SKETCH]   start a sketch in ./sketches
  p5.cull build [--out DIR] [--mine] write a static site; --mine leaves our sketches out
  p5.cull check FILE…                report faces that point the wrong way
  p5.cull fix FILE                   turn them outward

"p5.cull check --help" and "p5.cull fix --help" list their options.`;

// This file runs from dist/.
const home = fileURLToPath(new URL('..', import.meta.url));
const studio = () => import('./studio-commands.js');

const commands: Record<string, (args: string[]) => Promise<number>> = {
  serve: async (args) => (await studio()).serveCommand(args, { home }),
  new: async (args) => (await studio()).newCommand(args, { home }),
  build: async (args) => (await studio()).buildCommand(args, { home }),
  check: async (args) => (await import('./check-command.js')).checkCommand(args),
  fix: async (args) => (await import('./fix-command.js')).fixCommand(args),
};

async function main(args: string[]): Promise<number> {
  const name = args.length === 0 || args[0].startsWith('-') ? 'serve' : args.shift()!;
  const ownHelp = name === 'check' || name === 'fix';
  if (name === 'help' || (!ownHelp && args.some((arg) => arg === '--help' || arg === '-h')))
    console.log(usage);
  else if (args[0] === '--version')
    console.log(JSON.parse(readFileSync(`${home}/package.json`, 'utf8')).version);
  else if (Object.hasOwn(commands, name)) return commands[name](args);
  else throw new Error(`p5.cull: there is no command "${name}".\n\n${usage}`);
  return 0;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error((error as Error).message.replace(/^(?!p5\.cull: )/, 'p5.cull: '));
  process.exitCode = 2;
}
