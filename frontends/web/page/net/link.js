// A WebSocket that notices when it is dead and opens itself again.
import { ROOT } from "../address.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const PAUSED_RETRY_MS = 2000;
const PULSE_MS = 5000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #silentPulses = 0;
  /** @type {(() => void)[]} */
  #pings = [];
  #url;
  #receive;
  #lost;

  /**
   * @param {string} path
   * @param {(message: any) => void} receive
   * @param {() => void} lost
   */
  constructor(path, receive, lost) {
    this.#url = location.origin.replace(/^http/, "ws") + ROOT + path;
    this.#receive = receive;
    this.#lost = lost;
  }

  start() {
    this.#connect();
    setInterval(() => this.#pulse(), PULSE_MS);
    addEventListener("online", () => this.#connect());
    // A page that is kept for the Back button must not keep its seat.
    addEventListener("pagehide", () => this.#socket?.close());
  }

  /**
   * While the link is down this sends nothing: a move kept for later could meet another position.
   * @param {string | ArrayBuffer} data
   */
  send(data) {
    if (this.open) this.#socket?.send(data);
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @returns {Promise<void>} once all that was sent before has been answered, or the link is lost */
  ping() {
    this.send("ping");
    return new Promise((resolve) => (this.open ? this.#pings.push(resolve) : resolve()));
  }

  /** Begins anew in a while, with a host that may be better able to serve. */
  retryLater() {
    const socket = this.#socket;
    setTimeout(() => socket === this.#socket && this.#drop(), PAUSED_RETRY_MS);
  }

  #connect() {
    if (this.#socket) return;
    this.#silentPulses = 0;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = () => this.#drop();
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silentPulses = 0;
      if (message.event !== "error") this.#retryMs = FIRST_RETRY_MS;
      if (message.event === "pong") this.#pings.shift()?.();
      else this.#receive(message);
    };
  }

  #pulse() {
    if (this.open && this.#socket?.bufferedAmount) return;
    this.#silentPulses++;
    if (this.#silentPulses === 2) this.ping();
    else if (this.#silentPulses > 3) this.#drop();
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#lost();
    for (const answer of this.#pings.splice(0)) answer();
  }
}
