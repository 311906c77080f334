// `npm run reference`: builds, and writes docs/parameters.md from the parameter tables.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.mjs";
import { captureOutput, root } from "./shell.mjs";

const introduction = `# Parameters

One spelling serves a link (\`index.html#lesson=line&to=20,9\`), the element's attributes, \`set()\` and
the command. Letter case, spaces around numbers, and \`×\` for \`x\` make no difference. A name alone
switches a flag on. \`src\` names a model or a image to fetch.

\`npm run reference\` writes this page from the lessons' own tables.`;

await build();
const tables = captureOutput(process.execPath, ["dist/cli.js", "parameters"]);
writeFileSync(join(root, "docs/parameters.md"), `${introduction}\n\n${tables}\n`);
