import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { cell, eventually, expectBoard, expectText, mark, press, suite, terminal } from "./support.js";

const PROGRAMS = join("/usr/lib/postgresql", readdirSync("/usr/lib/postgresql").sort().at(-1), "bin");
// PostgreSQL refuses to run as root.
const OWNER = process.getuid() ? { cwd: "/" } : { cwd: "/", uid: 65534, gid: 65534 };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

async function openDatabase(world) {
  const parent = join(world.folder, "postgresql"), folder = join(parent, "data"), port = await freePort();
  mkdirSync(parent);
  chmodSync(world.folder, 0o711);
  chmodSync(parent, 0o777);
  execFileSync(join(PROGRAMS, "initdb"), ["--no-sync", "--no-locale", "-E", "UTF8", "-A", "trust", "-U", "parlor", folder], OWNER);
  const database = {
    url: `postgresql://parlor@127.0.0.1:${port}/postgres`,
    async start() {
      const flags = ["-F", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""];
      const server = spawn(join(PROGRAMS, "postgres"), flags, { ...OWNER, stdio: ["ignore", "ignore", "pipe"] });
      const exited = once(server, "exit");
      this.stop = () => (server.kill("SIGQUIT"), exited);
      world.atEnd(this.stop);
      let said = "";
      server.stderr.on("data", (text) => (said += text));
      await eventually(() => said, /ready to accept connections/);
    },
  };
  await database.start();
  return database;
}

suite("a site", {
  async "two pages at different hosts play on through an upgrade, a crash and the database's absence"(world) {
    const database = await openDatabase(world);
    const serve = (port) => world.run(["serve", "--listen", "0", "--database", database.url], port);
    const [one, two] = await Promise.all([serve(), serve()]);
    const ada = await world.open(one.url), bob = await world.open(two.url);
    await press(ada, "Tic-tac-toe with a friend");
    const invitation = await ada.getByRole("textbox", { name: "Invite a friend" }).inputValue();
    await bob.goto(invitation.replace(one.url, two.url));
    await press(bob, "Play as guest");
    await mark([ada, bob], ["a1", "a2"]);

    for (const [host, signal, mover, other, name] of [[one, "SIGTERM", ada, bob, "b1"], [two, "SIGKILL", bob, ada, "b2"]]) {
      await host.stop(signal);
      await mover.locator("#offline").waitFor();
      Object.assign(host, await serve(host.port));
      await mover.locator("#offline").waitFor({ state: "hidden" });
      await expectText(mover, "#remarks", /Your move/);
      await expectText(other, "#seats", /^(?![^]*away)/);
      await mark([mover, other], [name]);
    }

    const [x, o] = [terminal(one), terminal(two)];
    const { table } = await x("new tictactoe vs=human clock=5+0", "seat");
    await o(`join ${table}`, "start");
    await x("5", "move");
    await o("1", "move");
    const watcher = await world.open(`${two.url}/watch/${table}`);
    await watcher.locator(".clock.running").waitFor();
    await database.stop();
    await watcher.locator(".clock.running").waitFor({ state: "detached" });
    for (const page of [ada, bob]) await expectText(page, "main", /Play is paused/);
    await cell(ada, "c1").click();
    await expectBoard(ada, "X,X,./O,O,./.,.,.");
    await database.start();
    for (const page of [ada, bob]) await expectText(page, "main", /^(?![^]*Play is paused)/);
    await watcher.locator(".clock.running").waitFor();
    await mark([ada, bob], ["c1"]);
    await expectText(bob, "#status", /X wins/);
  },
});
