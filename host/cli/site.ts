import { fileURLToPath } from "node:url";

/** The folder of the built page. The source and the bundle both lie two folders below the package's root. */
export const SITE = fileURLToPath(new URL("../../dist/web", import.meta.url));
