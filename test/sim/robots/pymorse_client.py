"""Uses robot-bike as a user of pymorse would, and prints what it saw as JSON."""
import json
import sys

import pymorse

seen = {}
simulation = pymorse.Morse(port=int(sys.argv[1]))
bike = simulation.bike
seen["robots"] = simulation.robots
seen["streams"] = sorted(simulation.streams())
seen["start"] = bike.pose.get()

bike.motion.publish({"v": 2, "w": 0})
while bike.pose.get()["x"] < 0.1:
    pass
before = simulation.time()
simulation.sleep(1)
seen["slept"] = simulation.time() - before
seen["moved"] = bike.pose.get_local_data().result()["x"]
bike.motion.stop().result()

seen["goto"] = bike.waypoint.goto(seen["moved"] + 6, -1, 0, 0.2, 6).result()
seen["arrived"] = bike.pose.get_local_data().result()

cancelled = bike.waypoint.goto(100, -2, 0)
while bike.waypoint.get_status().result() != "Transit":
    pass
cancelled.cancel()
seen["cancelled"] = type(cancelled.exception()).__name__
simulation.sleep(0.05)
seen["after cancel"] = bike.waypoint.get_status().result()

seen["overlay"] = bike.waypoint.ride_to(seen["moved"] + 10, -2).result()
seen["too few"] = type(bike.waypoint.goto(1).exception()).__name__

simulation.rpc("simulation", "set_object_position", "bike", [110, -2, 0], [0, 0, 0])
simulation.sleep(0.1)
seen["laser"] = bike.laser.get_local_data().result()["range_list"][90]

simulation.reset()
seen["reset"] = bike.pose.get_local_data().result()["x"]
simulation.rpc("simulation", "quit")
simulation.close(wait_publishers=False)
print(json.dumps(seen))
