// Lays the site out in the folder that is given, from the compiled page and the two modules.
// All but the page and its service worker go into a folder named for their contents, so no cache can mix two versions.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const [site, game, mixer] = process.argv.slice(2);
if (!site || !game || !mixer) throw new Error("usage: assemble SITE GAME.wasm.gz MIXER.wasm");

const pack = readFileSync(game);
const scripts = readdirSync("built/src").filter((name) => name.endsWith(".js") && name !== "offline.js");
const files = new Map<string, Buffer>([
  ...scripts.map((name): [string, Buffer] => [name, readFileSync(`built/src/${name}`)]),
  ["game/game.js", readFileSync("src/game/game.js")],
  ["game.pack", pack],
  ["mixer.wasm", readFileSync(mixer)],
  ["page.css", readFileSync("page.css")],
  ["paperwick.svg", readFileSync("../assets/icon/paperwick.svg")],
  ["KaushanScript-Regular.otf", readFileSync("../assets/fonts/KaushanScript-Regular.otf")],
]);
const page = readFileSync("index.html", "utf8");
const hash = [page, ...files.values()].reduce((hash, bytes) => hash.update(bytes), createHash("sha256"));
const version = hash.digest("hex").slice(0, 12);
const kept = { version, files: ["index.html", ...[...files.keys()].map((name) => `${version}/${name}`)] };

rmSync(site, { recursive: true, force: true });
for (const [name, bytes] of files) {
  mkdirSync(dirname(join(site, version, name)), { recursive: true });
  writeFileSync(join(site, version, name), bytes);
}
writeFileSync(join(site, "index.html"), page.replaceAll("{version}", version).replace("{bytes}", `${pack.length}`));
writeFileSync(
  join(site, "offline.js"),
  `const SITE = ${JSON.stringify(kept)};\n${readFileSync("built/src/offline.js")}`,
);
