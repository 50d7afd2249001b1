## What someone's code does at its own constants. $name is its timestep's name.

exam-grows = the motion grows
exam-bounded = the motion neither grows nor dies away
exam-decays = the motion dies away
exam-near-rest = { $outcome } near its rest position
exam-at-dt = At { $name } = { $dt }, { $outcome }.
exam-without-dt = With these values { $outcome }.
exam-limit = It is stable while { $name } is below { $limit }.
exam-no-safe-step = No timestep is small enough to stop that.
exam-no-limit = No timestep makes it grow.

## Why

exam-force-sign = The force pushes { $position } away from its rest position, where a spring pulls it back. Unless you mean that, a sign is wrong.
exam-damping-sign = The damping pushes along the velocity, so it adds energy. Unless you mean that, a sign is wrong.
exam-no-timestep = The update has no timestep, so it moves as far in a short frame as in a long one. Call it at a fixed rate.
exam-missing-dt = This update is not multiplied by { $name }, so it counts frames where the other counts seconds.
exam-per-frame = Each step takes away { $share } of the velocity however short it is, so more frames mean more damping.
exam-uncoupled = The stages of { $position } and { $velocity } each use only their own slope. Runge–Kutta must advance both together, and this gains energy as explicit Euler does.
exam-constant-acceleration = The formula ½·a·dt² is exact only for a constant force. A spring’s force changes during the step, and the step gains energy.
exam-explicit = { $position } moves with the old { $velocity }, while the force is that of the old { $position }. That adds energy at every step.
exam-gains-energy = This step adds a little energy at any timestep, and there is no damping to take it out.
exam-too-long = { $name } is { $times } times the longest stable step, so each step overshoots by more than the last.
exam-too-strong = The spring or the damping is too strong for one call, so each step overshoots by more than the last.
exam-frame-rate = If { $name } is the length of a frame, the result depends on the frame rate. Step at a fixed rate instead.

exam-halves = the motion halves every { $seconds } s
exam-doubles = the motion doubles every { $seconds } s
exam-rates = Called once a frame, at { $low } Hz { $slow }, and at { $high } Hz { $fast }.
exam-rates-without-dt = Called once a frame, it runs { $times } times as fast at { $high } Hz as at { $low } Hz.

## What a fix does

remedy-flip-sign = Turn the sign round.
remedy-multiply = Multiply the update by the timestep.
remedy-scale-damping = Scale the damping with the timestep, so that every frame rate looks as 60 Hz does now.
remedy-new-velocity = Update the velocity first, and move with the new one.
remedy-symplectic = Use symplectic Euler: update the velocity from one force, and move with the new velocity.
remedy-shorter = Shorten the timestep to { $dt }, and take more steps to cover the same time.
remedy-substeps = Split the step into { $count } substeps.
remedy-cap = Let no step be longer than { $dt }. Each then covers less time, so take more of them.
remedy-weaken = Multiply the update by { $factor }, which slows the motion.
exam-fix = The fix: { $remedies }
exam-no-fix = No small change that cures it was found.

## What was understood

exam-state = { $position } is the position and { $velocity } the velocity.
exam-state-previous = { $position } is the position and { $velocity } the previous one.
exam-timestep = { $name } is the timestep.
exam-constants = Constants: { $constants }.
exam-other-axes = The same step also moves { $names }.
exam-left-out = Left out: { $lines }.
exam-left-line = line { $line }, { $code }
exam-left-lines = lines { $line } to { $last }, { $code }
