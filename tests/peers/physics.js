// Runs one tick of prismarine-physics from each given state.
// A tick with no position goes on from the one before it.
// In: {version, courses: [{low, size, states, ticks}]}. Out: per course, [x, y, z, vx, vy, vz, onGround] per tick.
const { Physics } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const { version, courses } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const registry = require('prismarine-registry')(version)
const Block = require('prismarine-block')(registry)

function worldOf ({ low, size, states }) {
  const blocks = new Map()
  return {
    getBlock (point) {
      const position = point.floored()
      const index = ((position.y - low[1]) * size[2] + position.z - low[2]) * size[0] + position.x - low[0]
      if (!blocks.has(index)) {
        blocks.set(index, Object.assign(Block.fromStateId(states[index], 0), { position }))
      }
      return blocks.get(index)
    }
  }
}

function run (course) {
  const world = worldOf(course)
  const physics = Physics(registry, world)
  let last
  return course.ticks.map(tick => {
    last = physics.simulatePlayer({
      pos: tick.position ? new Vec3(...tick.position) : last.pos,
      vel: tick.position ? new Vec3(...tick.velocity) : last.vel,
      yaw: Math.PI - tick.yaw * Math.PI / 180,
      pitch: 0,
      onGround: tick.onGround ?? last.onGround,
      jumpTicks: tick.jumpCooldown ?? last.jumpTicks,
      depthStrider: 0,
      control: {
        forward: tick.forward > 0,
        back: tick.forward < 0,
        left: tick.strafe > 0,
        right: tick.strafe < 0,
        jump: tick.jump,
        sneak: tick.sneak,
        sprint: tick.sprint
      }
    }, world)
    return [...last.pos.toArray(), ...last.vel.toArray(), last.onGround]
  })
}

process.stdout.write(JSON.stringify(courses.map(run)))
