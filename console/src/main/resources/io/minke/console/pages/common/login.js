import { call, messageOf, poll } from "./api.js";
import { element, patch } from "./dom.js";
import { field, form } from "./forms.js";
import { button, problem } from "./parts.js";

/** @typedef {import("./types.js").Who} Who */

/**
 * Waits for the cluster to answer, and for a login if it needs one.
 *
 * @param {HTMLElement} view
 * @returns {Promise<Who>}
 */
export async function awaitLogin(view) {
  /** @type {Who} */
  let who;
  try {
    who = await call("GET", "login");
  } catch (failure) {
    patch(view, problem(messageOf(failure)));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return awaitLogin(view);
  }
  if (who.loginRequired) {
    who = who.user ? who : await askForLogin(view);
    const logOut = () => call("DELETE", "login").then(() => location.reload());
    document.getElementById("user")?.append(who.user, button("Log out", logOut));
  }
  return who;
}

/**
 * For a page that polls nothing else: tells of a lost server or an ended login. It does not reload the page, since an
 * editor's session outlasts its login.
 *
 * @param {AbortSignal} signal
 */
export function loginNotice(signal) {
  const view = element("div");
  /** @param {Who} who */
  const draw = (who) =>
    who.loginRequired && !who.user && problem("The login has ended. Reload the page to log in again.");
  poll({ view, signal }, "login", draw, 3000);
  return view;
}

/** @type {(view: HTMLElement) => Promise<Who>} */
const askForLogin = (view) =>
  new Promise((resolve) => {
    const user = element("input", { name: "user", required: true, autocomplete: "username" });
    const password = element("input", { name: "password", type: "password", autocomplete: "current-password" });
    const made = form(
      [element("h1", {}, "Log in"), field("User", user), field("Password", password)],
      [element("button", { class: "primary" }, "Log in")],
      async () => resolve(await call("POST", "login", JSON.stringify({ user: user.value, password: password.value }))),
    );
    view.replaceChildren(element("div", { class: "login" }, made));
    user.focus();
  });
