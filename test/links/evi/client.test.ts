import fc from "fast-check";
import { expect, it } from "vitest";
import { GIVE_UP_AFTER } from "../../../src/links/evi/client.ts";
import { SLOW } from "../../support/tiers.ts";
import { at, newClient, StrictServer } from "./support.ts";

const RUBBISH = [Uint8Array.of(255, 255, 255)];

function wait(client, seconds) {
  for (let tick = 0; tick < seconds * 100; tick++) client.advance(() => at(1));
}

function exchange(client, server, count = 1) {
  for (let done = 0; done < count; done++) {
    wait(client, 0.1);
    expect(client.outbox).toHaveLength(1);
    client.receive(server.answer(client.outbox.pop()));
  }
}

function riding() {
  const [client, server] = [newClient(), new StrictServer()];
  client.connected();
  exchange(client, server, 3);
  server.log.length = 0;
  return { client, server };
}

it("registers once, updates at its interval and unregisters", () => {
  const [client, server] = [newClient({ interval: 0.25 }), new StrictServer()];
  wait(client, 1);
  expect([client.outbox, client.status.level]).toEqual([[], "waiting"]);
  client.connected();
  for (let tick = 0; tick < 100; tick++) {
    wait(client, 0.01);
    for (const frame of client.outbox.splice(0)) client.receive(server.answer(frame));
  }
  expect(client.status).toEqual({ level: "ok", text: "Connected to evi" });
  client.leave();
  server.answer(client.outbox[0]);
  expect(server.log).toEqual(["register ego", "update ego", "update ego", "update ego", "unregister ego"]);
});

it("keeps one request open through a silence, and says so", () => {
  const { client } = riding();
  wait(client, 3.5);
  client.leave();
  expect(client.outbox).toHaveLength(1);
  expect(client.status).toEqual({ level: "alarm", text: "evi has been silent for 3 s" });
  expect(client.wantsNewConnection).toBe(false);
  wait(client, GIVE_UP_AFTER);
  expect(client.wantsNewConnection).toBe(true);
});

/** Rides on against a server that takes this many ticks over each reply. Returns the steps that it has run. */
function rideWithDelay({ client, server }, seconds, delay) {
  let steps = 0;
  for (let tick = 0, waited = 0; tick < seconds * 100; tick++) {
    wait(client, 0.01);
    if (client.outbox.length === 0 || ++waited < delay) continue;
    client.receive(server.answer(client.outbox.pop()));
    [steps, waited] = [steps + 1, 0];
  }
  return steps;
}

it.each([12, 30, 150])("says how far the traffic is behind when each reply takes %d ticks", (delay) => {
  const link = riding();
  const lost = 57 - rideWithDelay(link, 57, delay) / 10;
  expect(Math.abs(link.client.lag.wholeSeconds + 0.5 - lost)).toBeLessThan(0.7);
  rideWithDelay(link, 1, 1);
  const text = `evi is too slow: the traffic is ${link.client.lag.wholeSeconds} s behind`;
  expect(link.client.status).toEqual({ level: "alarm", text });
  rideWithDelay(link, 11, 1);
  expect(link.client.status.level).toBe("ok");
});

it("counts no lag for replies within the interval, and no slowness for one silence", () => {
  const link = riding();
  rideWithDelay(link, 600, 10);
  expect([link.client.lag.wholeSeconds, link.client.status.level]).toEqual([0, "ok"]);
  wait(link.client, 3.5);
  rideWithDelay(link, 1, 1);
  expect([link.client.lag.wholeSeconds, link.client.status.level]).toEqual([3, "ok"]);
});

it("waits for ever for the answer to its register, as a relay needs", () => {
  const client = newClient();
  client.connected();
  wait(client, 10 * GIVE_UP_AFTER);
  expect([client.outbox.length, client.wantsNewConnection, client.status.level]).toEqual([1, false, "waiting"]);
  expect(client.lag.wholeSeconds).toBe(0);
});

it("has nothing to unregister if it never rode", () => {
  const client = newClient();
  client.connected();
  client.leave();
  expect(client.outbox).toEqual([]);
});

it("takes rubbish for a reply, counts it and goes on", () => {
  const { client, server } = riding();
  wait(client, 0.1);
  server.answer(client.outbox.pop());
  client.receive(RUBBISH);
  expect(client.status).toEqual({ level: "alarm", text: "Unreadable replies from evi: 1" });
  exchange(client, server, 25);
  expect([client.status.level, server.death]).toEqual(["ok", undefined]);
});

it("finds out by a scout that the server is the same", () => {
  const { client, server } = riding();
  client.disconnected("the connection broke");
  expect(client.status).toEqual({ level: "alarm", text: "Lost evi: the connection broke" });
  client.connected();
  exchange(client, server, 3);
  expect(server.log).toEqual(["register other", "update ego", "unregister other", "update ego"]);
});

it("finds out by a scout that the server is new", () => {
  const [{ client }, successor] = [riding(), new StrictServer()];
  client.disconnected("the connection broke");
  client.connected();
  exchange(client, successor, 3);
  expect(successor.log).toEqual(["register other", "register ego", "update ego", "unregister other"]);
});

it("rides on as its scout where it cannot tell whether its register arrived", () => {
  const [client, server] = [newClient(), new StrictServer()];
  client.connected();
  wait(client, 0.1);
  server.answer(client.outbox.pop());
  client.disconnected("the connection broke");
  client.connected();
  exchange(client, server, 2);
  expect(server.log).toEqual(["register ego", "register other", "update other"]);
});

it("resumes with an update when told to", () => {
  const [{ server }, client] = [riding(), newClient({ resume: true })];
  client.connected();
  exchange(client, server);
  expect(server.log).toEqual(["update ego"]);
});

it("never kills a server, and always recovers, through any series of faults", SLOW, () => {
  const faults = ["none", "none", "rubbish", "lost reply", "cut", "cut before the reply", "restart", "unseen restart"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...faults), { maxLength: 30 }), (series) => {
      let { client, server } = riding();
      for (const fault of series) {
        wait(client, 0.1);
        const reply = client.outbox.length > 0 && server.answer(client.outbox.pop());
        expect(server.death).toBeUndefined();
        if (fault === "lost reply") wait(client, GIVE_UP_AFTER);
        if (client.wantsNewConnection) client.hungUp();
        else if (fault !== "cut before the reply") client.receive(fault === "rubbish" ? RUBBISH : reply);
        if (fault.includes("restart")) server = new StrictServer();
        if (/cut|restart/.test(fault)) client.disconnected("", fault === "restart");
        client.connected();
      }
      exchange(client, server, 4);
      expect([server.death, server.egos.has(client.egoId), client.isWaiting]).toEqual([undefined, true, false]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
