// Web storage that carries on, forgetfully, where the browser refuses it.

class JsonStorage {
  /** @param {"localStorage" | "sessionStorage"} storage */
  constructor(storage) {
    this.storage = storage;
  }

  /**
   * @param {string} key
   * @returns {any} null if there is none
   */
  get(key) {
    try {
      return JSON.parse(window[this.storage].getItem(`parlor.${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      window[this.storage].setItem(`parlor.${key}`, JSON.stringify(value));
    } catch {
      // Nothing that is kept here is needed to play.
    }
  }
}

export const browserStorage = new JsonStorage("localStorage");
export const tabStorage = new JsonStorage("sessionStorage");
