use crate::experiments::checks::TASKS;
use crate::experiments::{Experiment, exercise::Exercise};
use crate::testing::{finished, settings};

#[test]
fn each_check_takes_its_right_answer_and_explains_the_others() {
    let answers: [&[(&str, bool, &str)]; 4] = [
        &[
            ("30", true, "51.98 to 2048"),
            ("2", false, "exponent"),
            ("1", false, "Halving"),
            ("0.5", false, "Fewer"),
        ],
        &[
            ("0.0143", true, "0.158"),
            ("10 ms", true, "0.0143"),
            ("0.0145", false, "stable, but"),
            ("0,16", false, "unstable"),
        ],
        &[
            ("verlet,midpoint,rk4", true, "Midpoint, RK4 and Verlet are exact"),
            ("rk4,midpoint", false, "left out Verlet"),
            ("all", false, "Explicit Euler misses"),
        ],
        &[
            ("same", true, "12, 4 and 2"),
            ("low", false, "only if it changes the substep"),
            ("high", false, "−0.9759, −0.9759 and −0.9759"),
        ],
    ];
    for (task, answers) in TASKS.iter().zip(answers) {
        for &(answer, correct, phrase) in answers {
            let outcome = task.judge(answer).unwrap();
            assert!(
                outcome.correct == correct && outcome.feedback.contains(phrase),
                "{answer}: {}",
                outcome.feedback
            );
        }
    }
    assert_eq!(TASKS[1].judge("fast").err().as_deref(), Some("“fast” is not a number of s."));
}

#[test]
fn the_last_good_result_outlives_a_typing_error() {
    let mut exercise =
        finished(Exercise::new(&settings("exercise?symplectic-code=v-%3Dk/m*p*dt;p%2B%3Dv*dt")));
    let right = "symplectic x=0.313 v=-0.875 E=0.432 ratio=0.863";
    assert!(exercise.editors[1].is_correct() && !exercise.editors[0].is_correct());
    exercise.adopt(&settings("exercise?symplectic-code=v-%3D&script=RUM"));
    exercise.finish();
    assert!(
        !exercise.editors[1].is_correct() && exercise.editors[1].verdict().starts_with("Line 1, column 4")
    );
    assert!(exercise.script_error.unwrap().contains("Did you mean RUN?"));
    assert_eq!([&exercise.outputs[0].lines[1], &exercise.outputs[1].lines[1]], [right; 2]);
}
