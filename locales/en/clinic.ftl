clinic-title = Paste your code
clinic-introduction = One oscillator’s update, as it stands in your editor. It never leaves this browser.
clinic-code = Your code
clinic-values = Values that the code lacks, as name=value; name=value
clinic-position = Position
clinic-velocity = Velocity, or previous position
clinic-timestep = Timestep, or none
clinic-needs-values = The code does not say what these are:
clinic-correct = Misread? Name them yourself
clinic-line = Line { $line }
clinic-apply = Apply the fix

clinic-read-orders = Read “The two orders”.
clinic-read-better = Read “Better steps”.
clinic-read-energy = Read “Watch the energy”.
clinic-read-boundary = Read “The boundary”.
clinic-read-steps = Read “State and steps”.
clinic-read-frames = Read “Frames are not steps”.
clinic-read-chain = Find the fastest mode on the chain.

clinic-before = Your code
clinic-after = With the fix
clinic-calls = calls
clinic-waiting = The run appears once the code can be read.
clinic-plot = The plot shows the distance from rest, as a multiple of the starting distance.
clinic-with-fix = With the fix: { $verdict }
clinic-no-diagnosis = There is no diagnosis yet.
