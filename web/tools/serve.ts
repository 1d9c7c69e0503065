// Usage: serve FOLDER PORT

import { serve } from "./server.js";

const [folder = ".", port] = process.argv.slice(2);
console.log(`Paperwick is at ${(await serve(folder, Number(port))).address}`);
