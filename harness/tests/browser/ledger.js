// The whole ledger takes a while to judge, so `npm run ledger` does that once, before `npm test`.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cache = fileURLToPath(new URL("node_modules/.cache/ledger", import.meta.url));

export function judge() {
  rmSync(cache, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  const words = ["claims", "--recorded", "--html", "site", "--format", "json"];
  writeFileSync(join(cache, "claims.json"), execFileSync(process.env.DUNE_VERIFY, words, { cwd: cache }));
}

/** Copies the report into a folder as `site`, and returns its claims. */
export function copyReport(folder) {
  cpSync(cache, folder, { recursive: true });
  return JSON.parse(readFileSync(join(cache, "claims.json"), "utf8")).claims;
}
