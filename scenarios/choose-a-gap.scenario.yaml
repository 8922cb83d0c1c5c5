# yaml-language-server: $schema=scenario.schema.json
# The rider has to get across a stream of cars that do not brake. Its gaps grow, with short ones in between.
# Try: kerbside choose-a-gap --set carSpeed=13.9
version: 1
name: Choose a gap
description: Stop at the main road, and cross when you feel safe. The cars will not brake for you.
seed: 21
duration: 300

parameters:
  carSpeed: { default: 10, min: 6, max: 14, description: The stream's speed in m/s }
  criticalGap: { default: 4, min: 2, max: 10, description: Seconds of the shortest gap that the autopilot takes }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 6, min: 0, max: 40, description: Other cars in the streets around }
  cyclists: { default: 3, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 15, min: 0, max: 80, description: People on foot }

roads:
  - { id: main, name: Station Road, points: [[-170, 0], [170, 0]], priority: 1 }
  - { id: lane, name: Orchard Lane, points: [[0, -200], [0, 160]], speedLimit: 30 }
  # A ring, so that other traffic has somewhere to go while the main road is taken.
  - { id: south, name: Mill Street, points: [[-110, -130], [110, -130]], speedLimit: 30 }
  - { id: north, name: School Street, points: [[-110, 100], [110, 100]], speedLimit: 30 }
  - { id: east, name: Tanners Row, points: [[110, -130], [110, 100]], speedLimit: 30 }
  - { id: west, name: Chapel Row, points: [[-110, -130], [-110, 100]], speedLimit: 30 }

crossings:
  - { at: [0, 0], rightOfWay: stop, zebras: false }

rider:
  start: { road: lane, distance: 110 }
  finish: { road: lane, distance: 250 }
  autopilot: { speed: $speed, criticalGap: $criticalGap }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  flows:
    # Too dense to cross until the rider is near, so that everyone meets the same list from its start.
    - id: cars
      start: { road: main, distance: 70 }
      route: [main]
      speed: $carSpeed
      leadGap: 1.4
      gaps: [2.5, 1.5, 3.5, 1.5, 2, 4.5, 1.5, 5.5, 2, 7]
      reacts: false

triggers:
  - { id: arrived, at: { road: lane, distance: 188 }, do: [{ resume: cars }] }
