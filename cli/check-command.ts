import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { checkModel, type Report, type Rule } from '../addons/mending/index.js';
import { plural } from '../addons/text/index.js';
import {
  complain,
  LIBRARY_HELP,
  libraryFrom,
  openModel,
  orientOptions,
  printable,
  SEEN_FROM_HELP,
} from './open-model.js';

const SHOWN_PER_RULE = 10;
/** A report may be too long for one string, and a call for each line would be slow. */
const LINES_AT_ONCE = 1000;

const HELP = `Usage: p5.cull check FILE… [options]

Reports faces that point the wrong way, have no area or cannot be culled, in OBJ, STL and LDraw files.
LDraw files are also held to the rules of BFC.

${LIBRARY_HELP}
${SEEN_FROM_HELP}
  --json           print one JSON object, with every finding
  --all            print every finding, not the first ${SHOWN_PER_RULE} of each kind
  --strict         fail on warnings too

Exit code: 0 if there are no errors, 1 if there are, 2 if a file cannot be read or the command is wrong.`;

export async function checkCommand(args: string[]): Promise<number> {
  try {
    return await check(args);
  } catch (error) {
    complain(error);
    return 2;
  }
}

async function check(args: string[]): Promise<number> {
  const flag = { type: 'boolean' } as const;
  const { values, positionals: files } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      library: { type: 'string' },
      'seen-from': { type: 'string' },
      json: flag,
      all: flag,
      strict: flag,
      help: { ...flag, short: 'h' },
    },
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (files.length === 0) throw new Error(`name a file to check.\n\n${HELP}`);

  const options = orientOptions(values['seen-from']);

  let exitCode = 0;
  if (values.json) console.log('{ "version": 1, "files": [');
  for (const [i, file] of files.entries()) {
    const comma = i < files.length - 1 ? ',' : '';
    try {
      const report = checkModel(await openModel(file, libraryFrom(values.library)), options);
      const counts = { error: 0, warning: 0, note: 0 };
      for (const { severity } of report.findings) counts[severity]++;
      if (counts.error > 0 || (values.strict && counts.warning > 0)) exitCode ||= 1;
      await print(
        values.json
          ? asJson(report, comma)
          : describe(report, counts, values.all ? Infinity : SHOWN_PER_RULE),
      );
    } catch (error) {
      exitCode = 2;
      if (values.json) console.log(`  ${JSON.stringify({ file, error: (error as Error).message })}${comma}`);
      else complain(error);
    }
  }
  if (values.json) console.log('] }');
  return exitCode;
}

async function print(lines: Iterable<string>): Promise<void> {
  let batch: string[] = [];
  for (const line of lines) {
    if (batch.push(line) < LINES_AT_ONCE) continue;
    console.log(batch.join('\n'));
    batch = [];
    // What is printed stays in memory until the reader has taken it and the event loop has had a turn.
    await (process.stdout.writableNeedDrain ? once(process.stdout, 'drain') : setImmediate());
  }
  if (batch.length > 0) console.log(batch.join('\n'));
}

/** A finding a line. */
function* asJson({ findings, ...counts }: Report, comma: string): Iterable<string> {
  let held = `  ${JSON.stringify(counts).slice(0, -1)},"findings":[`;
  let separator = '';
  for (const finding of findings) {
    yield held + separator;
    held = `    ${JSON.stringify(finding)}`;
    separator = ',';
  }
  yield `${held}]}${comma}`;
}

function* describe(
  report: Report,
  counts: { error: number; warning: number },
  limit: number,
): Iterable<string> {
  const file = printable(report.file);
  const byRule = new Map<Rule, number>();
  for (const { line, severity, rule, message } of report.findings) {
    const count = (byRule.get(rule) ?? 0) + 1;
    byRule.set(rule, count);
    if (count <= limit)
      yield `${file}${line ? `:${line}` : ''}: ${severity}: ${printable(message)} [${rule}]`;
  }
  for (const [rule, count] of byRule)
    if (count > limit) yield `${file}: ${count - limit} more [${rule}]; --all shows them`;
  const [wrongWay, degenerate, unknown] = [report.wrongWay, report.degenerate, report.unknown].map((count) =>
    count.toLocaleString('en'),
  );
  yield `${file}: ${plural(counts.error, 'error')}, ${plural(counts.warning, 'warning')}. Of ${plural(report.faces, 'triangle')}, ${wrongWay} wrong-way, ${degenerate} degenerate, ${unknown} unknown.`;
}
