# yaml-language-server: $schema=scenario.schema.json
# A bicycle that a program rides, over sockets.
# Try: kerbside robot-bike --skip-menu, and then: python3 examples/brake_for_obstacle.py
version: 1
name: Robot bike
description: A bicycle with a laser scanner waits for your program, or for you at the keys.
seed: 3

parameters:
  name: { default: bike, description: The robot's name. Each node of a multi-node run needs its own }
  start: { default: 0, min: -50, max: 100, description: Metres east at which the bicycle stands }

roads:
  - { id: main, name: Workshop Lane, points: [[-80, 0], [260, 0]], laneWidth: 3.5 }

rider:
  start: [$start, -2]
  heading: 90

traffic:
  parked:
    - { id: obstacle, at: [122.5, -2], heading: 90, colour: "#d9a521" } # its rear is at x = 120

robots:
  - name: $name
    rider: true # the view follows it
    sensors:
      - { name: pose, type: pose, streams: [socket] }
      - { name: laser, type: laser_scanner, frequency: 20, position: [0, 0, 0.8], streams: [socket] }
    actuators:
      - { name: motion, type: v_omega, streams: [socket] }
      - name: waypoint
        type: waypoint
        streams: [socket]
        overlays:
          # Adds ride_to(x, y), a goto at a cyclist's speed.
          - type: alias
            properties:
              ride_to: { service: goto, parameters: [x, y], arguments: [x, y, 0, 0.5, 5] }
