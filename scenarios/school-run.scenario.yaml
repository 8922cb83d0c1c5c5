# yaml-language-server: $schema=scenario.schema.json
# Hazard perception: a child runs into the road from behind a parked van. Reaction times count from first sight.
# Try: kerbside school-run --set notice=1.5
version: 1
name: School run
description: Ride straight on, past the school.
seed: 14
duration: 240

parameters:
  notice:
    { default: 2.2, min: 1, max: 4, description: Seconds from the child's entering the lane to the rider's arrival }
  pace: { default: 2.2, min: 1, max: 3.5, description: The child's speed in m/s }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 4, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 2, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 16, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 120, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  - { id: main, name: School Lane, points: [[-180, 0], [340, 0]], parking: 2, speedLimit: 30 }

rider:
  start: { road: main, distance: 180 }
  finish: { road: main, distance: 390 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  parked:
    # Other vans too, so that none gives the place away.
    - { type: van, at: { road: main, distance: 228 } }
    - { at: { road: main, distance: 246 }, count: 4 }
    - { type: van, at: { road: main, distance: 280 } }
    - { at: { road: main, distance: 294 }, count: 2 }
    - { id: screen, type: van, at: { road: main, distance: 316 }, colour: "#ecece9" }
    - { at: { road: main, distance: 327 }, count: 3 }
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

actors:
  # A path need not keep to lanes or crossings.
  - { id: child, type: child, path: [[140, -5.4], [140, 6.4], [150, 6.4]], speed: $pace, reacts: false }

conflicts:
  - { id: run, actor: child, at: [140, -3.2], timeToArrival: $notice, stimulus: visible }
