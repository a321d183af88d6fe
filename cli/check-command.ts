import { parseArgs } from 'node:util';
import { checkModel, type Report, type Finding, type Rule } from '../addons/mending/index.js';
import { plural } from '../addons/text/index.js';
import { complain, LIBRARY_HELP, libraryFrom, openModel, printable } from './open-model.js';

const SHOWN_PER_RULE = 10;

const HELP = `Usage: p5.cull check FILE… [options]

Reports faces that point the wrong way, have no area or cannot be culled, in OBJ, STL and LDraw files.
LDraw files are also held to the rules of BFC.

${LIBRARY_HELP}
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

  const fails = ({ severity }: Finding): boolean =>
    severity === 'error' || (severity === 'warning' && values.strict === true);
  const results: (Report | { file: string; error: string })[] = [];
  let exitCode = 0;
  for (const file of files) {
    try {
      const report = checkModel(await openModel(file, libraryFrom(values.library)));
      if (report.findings.some(fails)) exitCode ||= 1;
      if (values.json) results.push(report);
      else console.log(printable(describe(report, values.all ? Infinity : SHOWN_PER_RULE)));
    } catch (error) {
      exitCode = 2;
      if (values.json) results.push({ file, error: (error as Error).message });
      else complain(error);
    }
  }
  if (values.json) console.log(JSON.stringify({ version: 1, files: results }, undefined, 2));
  return exitCode;
}

function describe(report: Report, limit: number): string {
  const { file, findings } = report;
  const counts = new Map<Rule, number>();
  const lines = [];
  for (const { line, severity, rule, message } of findings) {
    counts.set(rule, (counts.get(rule) ?? 0) + 1);
    if (counts.get(rule)! <= limit)
      lines.push(`${file}${line ? `:${line}` : ''}: ${severity}: ${message} [${rule}]`);
  }
  for (const [rule, count] of counts)
    if (count > limit) lines.push(`${file}: ${count - limit} more [${rule}]; --all shows them`);
  const [errors, warnings] = ['error', 'warning'].map((kind) =>
    plural(findings.filter(({ severity }) => severity === kind).length, kind),
  );
  const [wrongWay, degenerate, unknown] = [report.wrongWay, report.degenerate, report.unknown].map((count) =>
    count.toLocaleString('en'),
  );
  lines.push(
    `${file}: ${errors}, ${warnings}. Of ${plural(report.faces, 'triangle')}, ${wrongWay} wrong-way, ${degenerate} degenerate, ${unknown} unknown.`,
  );
  return lines.join('\n');
}
