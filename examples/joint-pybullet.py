import pybullet as p


def print_joints(body, kp, kd):
    """Prints the inputs of `steplab joint` for a fixed base under TORQUE_CONTROL.

    kp and kd are your own code's gains, one for each joint that moves."""
    joints = [p.getJointInfo(body, i) for i in range(p.getNumJoints(body))]
    moving = [joint for joint in joints if joint[2] != p.JOINT_FIXED]
    pose = [p.getJointState(body, joint[0])[0] for joint in moving]
    engine = p.getPhysicsEngineParameters()
    substeps = max(engine["numSubSteps"], 1)
    print("inertia", p.calculateMassMatrix(body, pose))
    print("kp", [float(gain) for gain in kp])
    # PyBullet holds a joint's damping through the substeps, so it acts as more kd.
    print("kd", [float(gain) + joint[6] for gain, joint in zip(kd, moving)])
    print("damping 0")
    print("dt", engine["fixedTimeStep"] / substeps)
    print("substeps", substeps)
    print("pd held")
    print("implicit none")
