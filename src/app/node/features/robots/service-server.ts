import { TICK_SECONDS } from "../../../../base/time.ts";
import { QUIT } from "../../../../model/frames/ride-ends.ts";
import type { ServiceCall } from "../../../../sim/robots/devices/service.ts";
import { type ServiceHost, serviceDesk } from "../../../../sim/robots/services/desk.ts";
import { dispatchCalls } from "../../../../sim/robots/services/dispatch.ts";
import type { Ride } from "../../../ride/ride.ts";
import { listenForLines } from "./line-server.ts";
import { type CallTaker, ServiceClient } from "./service-client.ts";
import type { TimeControl } from "./time-control.ts";

/** How often waiting lines and calls are looked at while no ticks run. */
const POLL_MS = 10;

/** Stands between a ride and its service clients, also while the ride is paused, held or waiting in the menu. */
class ServiceCounter implements ServiceHost, CallTaker {
  isBusy = false;
  readonly inbox: ServiceCall[] = [];
  readonly clients = new Set<ServiceClient>();

  constructor(
    private readonly ride: Ride,
    private readonly time: TimeControl,
    readonly streamPorts: ReadonlyMap<string, number>,
  ) {}

  get mode(): ServiceHost["mode"] {
    return this.time.isSynchronised ? "Synchronised" : "BestEffort";
  }

  setTimeScale(factor: number): void {
    this.time.setScale(factor);
  }

  statistics(): Record<string, number> {
    const { ticks, realSeconds } = this.time.elapsed();
    const simulated = ticks * TICK_SECONDS;
    return { ticks, simulated_time: simulated, real_time: realSeconds, mean_time: realSeconds / (ticks || 1) };
  }

  reset(call: ServiceCall): void {
    this.betweenTicks(() => {
      this.ride.reset();
      call.settle("SUCCESS", "Objects restored to initial position");
    });
  }

  quit(call: ServiceCall): void {
    this.betweenTicks(() => {
      call.settle("SUCCESS");
      void this.ride.finish(QUIT);
    });
  }

  waiting(caller: object): number {
    return this.inbox.filter((call) => call.caller === caller).length;
  }

  take(call: ServiceCall): void {
    this.inbox.push(call);
  }

  answered({ component, service, args, status }: ServiceCall): void {
    if (!serviceDesk(this.ride.world).logged.has(component)) return;
    console.error(`${component} ${JSON.stringify(service)} ${JSON.stringify(args)}: ${status}`);
  }

  /** Ticks answer calls. While none come, this does. */
  attend(): void {
    const { ride } = this;
    for (const client of this.clients) client.pump();
    if (this.inbox.length === 0 || ride.isOver || (ride.hasTicked && !ride.isHeld)) return;
    this.orFinish(() => {
      ride.start();
      dispatchCalls(ride.world);
    });
  }

  private betweenTicks(action: () => void): void {
    this.isBusy = true;
    setImmediate(() => {
      this.orFinish(action);
      this.isBusy = false;
      this.ride.wake();
    });
  }

  private orFinish(action: () => void): void {
    try {
      action();
    } catch (error) {
      void this.ride.finish("an error", error);
    }
  }
}

export async function serveServices(
  ride: Ride,
  address: string,
  ports: number[],
  time: TimeControl,
  streamPorts: ReadonlyMap<string, number>,
): Promise<number> {
  const counter = new ServiceCounter(ride, time, streamPorts);
  const server = await listenForLines("services", address, ports, (socket) => {
    const client = new ServiceClient(socket, counter);
    counter.clients.add(client);
    socket.on("data", () => counter.attend()).on("close", () => counter.clients.delete(client));
  });
  const poll = setInterval(() => counter.attend(), POLL_MS);
  ride.onFinish(() => {
    clearInterval(poll);
    for (const call of counter.inbox) call.settle("FAILED", "the run has ended");
    return server.close();
  });
  ride.holdWhile(() => counter.isBusy);
  ride.eachWorld((world) => Object.assign(serviceDesk(world), { isOpen: true, inbox: counter.inbox, host: counter }));
  return server.port;
}
