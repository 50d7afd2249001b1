kit-title = Course kit
kit-introduction = Your assignment is saved in this browser. Nothing is sent anywhere.
kit-write = 1. Write
kit-hand-out = 2. Hand out
kit-grade = 3. Grade

## Writing

kit-text = The assignment’s file
kit-save = Download the file
kit-open = Open an assignment
kit-from-first = Start from lesson 1’s
kit-from-second = Start from lesson 2’s
kit-as-text = Edit as text
kit-preview = What a student sees. “Change” tries another id.
kit-someone = Preview
kit-add-task = Add a task:
kit-kind-choice = One choice
kit-kind-choices = Several choices
kit-kind-number = A number
kit-kind-setting = Drag a figure
kit-kind-method = Write a method
kit-kind-written = Written answer
kit-field-title = Title
kit-field-language = Language code
kit-field-about = Introduction
kit-field-hints = Show hints
kit-field-solutions = Show solutions, after a try
kit-field-id = Task name
kit-field-points = Points
kit-field-tries = Tries, if limited
kit-field-ask = Question. {"{k}"} shows the student’s own k.
kit-field-vary = Varied name
kit-field-values = Its values: a list, or “1 to 9 step 2”
kit-field-run = Run: experiment?setting=value&…
kit-field-let = Name
kit-field-formula = Formula, from the run above
kit-field-option = Option
kit-field-label = Its words
kit-field-right = Right when
kit-field-answer = Answer, as a formula
kit-field-tolerance = Tolerance
kit-field-unit = Unit
kit-field-drag = Setting to drag
kit-field-goal = Goal, as a condition
kit-field-predict = Hide the figure until they answer
kit-field-method = Method, such as rk4 or implicit
kit-field-starter = Starter code
kit-field-hint = Hint
kit-field-when = When (“if wrong”)
kit-field-say = Feedback
kit-add-option = + Option
kit-add-vary = + Varied number
kit-add-run = + Run
kit-add-let = + Named value
kit-add-hint = + Hint
kit-add-say = + Feedback
kit-remove-line = Remove “{ $key }”
kit-move-up = Move this task up
kit-remove-task = Remove this task
kit-experiments = Experiments and their settings
kit-values = Results that a formula can name
kit-checking = Trying all { $variants } versions of the tasks…
kit-sound =
    { $variants ->
        [one] The task has a solution.
       *[other] Every student’s tasks have solutions: all { $variants } versions were tried.
    }
kit-for-numbers = A student with { $numbers } could not do it. { $cause }
kit-typed-key = Its answer does not depend on a run. Use one of the run’s results.
kit-already-solved = It is already solved as the student finds it.

## Handing out

kit-not-ready = It can be handed out once every task has a solution.
kit-about-save = Keep this. Grading needs it.
kit-offline = Download an offline page
kit-about-offline = One file that needs no network and no server.
kit-scorm = Download a SCORM package
kit-about-scorm = It takes each student’s id from your LMS, and reports their score.
kit-link = Link. The whole assignment is in it.
kit-no-template = steplab-assignment.js could not be loaded. Check the network, and try again.

## Grading

kit-against = Marking against “{ $title }”, or a shipped assignment.
kit-drop = Drop hand-ins, a folder of them, or your LMS’s zip here.
kit-choose-files = Choose files
kit-choose-folder = Choose a folder
kit-forget = Clear
kit-grading = Marked { $done } of { $all }
kit-graded = Marked { $marked } of { $all } files. Rows with a problem: { $troubled }.
kit-gradebook = Gradebook CSV
kit-for-canvas = CSV for Canvas
kit-for-moodle = CSV for Moodle
kit-feedback = Feedback files
kit-mistakes = Commonest mistakes
kit-task-missed = Task { $number }, { $id }: missed by { $wrong } of { $all }
kit-mistake = { $count } × { $mistake }
kit-students = Students. Press a name for their feedback.
kit-head-name = Name
kit-head-id = Id
kit-head-score = Score
kit-head-problem = Problem
kit-more-rows = Only the first { $most } rows are shown. The downloads have them all.

## A row's problems

kit-unread = The file could not be read, or is too large.
kit-empty = The file is empty.
kit-not-a-hand-in = This is not a steplab hand-in. Ask for the text file that the page downloads.
kit-bad-zip = This zip could not be opened.
kit-too-many-files = This zip would take the class above { $most } files.
kit-cut-short = The file’s end is missing.
kit-no-id = It has no student id.
kit-unknown-assignment = It is for the assignment { $title }, which was not given.
kit-other-assignment = It is for another assignment, { $title }.
kit-other-numbers = The numbers of { $task } are not those of this id. The id or the assignment has changed.
kit-too-many-tries = { $task } has more tries than are allowed.
kit-stray-task = The assignment has no task { $task }.
kit-faulty-task = { $task } could not be marked. { $cause }
kit-unreadable-answer = An answer that cannot be read
kit-duplicate = A duplicate of { $file }, which counts instead.
