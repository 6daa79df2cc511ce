// A WebSocket that notices when it is dead and opens itself again.

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const PULSE_MS = 5000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #silentPulses = 0;
  #url;
  #receive;
  #lost;

  /**
   * @param {string} path
   * @param {(message: any) => void} receive
   * @param {() => void} lost
   */
  constructor(path, receive, lost) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#receive = receive;
    this.#lost = lost;
  }

  start() {
    this.#open();
    setInterval(() => this.#pulse(), PULSE_MS);
    addEventListener("online", () => this.#open());
    // A page that is kept for the Back button must not keep its seat.
    addEventListener("pagehide", () => this.#socket?.close());
  }

  /**
   * While the link is down this sends nothing: a move kept for later could meet another position.
   * @param {string | ArrayBuffer} data
   */
  send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #open() {
    if (this.#socket) return;
    this.#silentPulses = 0;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = () => this.#drop();
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silentPulses = 0;
      if (message.event !== "error") this.#retryMs = FIRST_RETRY_MS;
      this.#receive(message);
    };
  }

  #pulse() {
    if (this.#socket?.readyState === WebSocket.OPEN && this.#socket.bufferedAmount) return;
    this.#silentPulses++;
    if (this.#silentPulses === 2) this.send("ping");
    else if (this.#silentPulses > 3) this.#drop();
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#lost();
  }
}
