import { openSocket } from "../common/api.js";
import { readValue } from "../common/values.js";

/**
 * @typedef {{line: number, column: number, report: string}} Failure
 * @typedef {object} Listener
 * @property {(line: number, value: import("../common/types.js").Value) => void} value
 * @property {(text: string, kind: string) => void} text
 * @property {(failure: Failure) => void} failure
 * @property {(outcome: string) => void} ended
 */

/** A session on a compute node. It opens at its first script, and again at the first after it is lost. */
export class Session {
  /** @type {Promise<WebSocket> | null} */
  #opening = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {import("../common/types.js").Part[]} */
  #parts = [];
  #listener;
  #node = "";

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {string} script */
  async run(script) {
    this.#opening ??= this.#open();
    (await this.#opening).send(JSON.stringify({ type: "run", script }));
  }

  async cancel() {
    (await this.#opening)?.send(JSON.stringify({ type: "cancel" }));
  }

  /** @param {string} node */
  moveTo(node) {
    this.#node = node;
    this.#socket?.close();
  }

  /** @returns {Promise<WebSocket>} */
  #open() {
    const socket = (this.#socket = openSocket("session"));
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      this.#opening = this.#socket = null;
      this.#parts = [];
      const cause = code === 1009 ? "The script is too long for the editor. " : "";
      this.#listener.text(
        `${cause}The session has ended, and its variables are gone. The next run opens another.`,
        "warning",
      );
      this.#listener.ended("disconnected");
    };
    return new Promise((resolve) => {
      socket.onopen = () => {
        socket.send(JSON.stringify({ type: "open", node: this.#node }));
        resolve(socket);
      };
    });
  }

  /** @param {Failure & {type?: string, error?: string, text: string, parts: import("../common/types.js").Part[], last: boolean, outcome: string, detail: string, outputCut: boolean}} message */
  #take(message) {
    if (message.error) {
      this.#listener.text(message.error, "warning");
    } else if (message.type === "value") {
      this.#parts = this.#parts.concat(message.parts);
      if (message.last) {
        this.#listener.value(message.line, readValue(this.#parts.splice(0)));
      }
    } else if (message.type === "failure") {
      this.#listener.failure(message);
    } else if (message.type === "print" || message.type === "warning") {
      this.#listener.text(message.text, message.type);
    } else if (message.type === "ended") {
      this.#parts = [];
      const cut = message.outputCut && "The rest of the output is left out: the editor takes 5 million cells a run.";
      [cut, message.detail].forEach((text) => text && this.#listener.text(text, "warning"));
      this.#listener.ended(message.outcome);
    }
  }
}
