import { call } from "../common/api.js";

/** @typedef {import("../common/types.js").Dashboard} Dashboard */

/** @type {(name: string) => string} */
export const pathOf = (name) => `dashboards/${encodeURIComponent(name)}`;

/** @type {(name: string, revision: number, json: BodyInit) => Promise<Dashboard>} The revision is 0 for a new one. */
export const store = (name, revision, json) => call("PUT", `${pathOf(name)}?revision=${revision}`, json);
