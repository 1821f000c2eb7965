// Runs the Khronos validator on each .glb file named, and fails on any error or warning.

const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    for (const issue of issues.messages.filter((item) => item.severity <= 1).slice(0, 10)) {
      console.error(`${file}: ${issue.pointer ?? issue.offset}: ${issue.message} [${issue.code}]`);
      process.exitCode = 1;
    }
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
