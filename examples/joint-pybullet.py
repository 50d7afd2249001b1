import pybullet as p


def print_joints(body):
    """Prints the inputs of `steplab joint` for a body with a fixed base, at its present pose."""
    joints = [p.getJointInfo(body, i) for i in range(p.getNumJoints(body))]
    moving = [joint for joint in joints if joint[2] != p.JOINT_FIXED]
    pose = [p.getJointState(body, joint[0])[0] for joint in moving]
    engine = p.getPhysicsEngineParameters()
    substeps = max(engine["numSubSteps"], 1)
    print("inertia", p.calculateMassMatrix(body, pose))
    print("damping", [joint[6] for joint in moving])
    print("dt", engine["fixedTimeStep"] / substeps)
    print("substeps", substeps)
    print("pd held")  # For TORQUE_CONTROL. Enter the kp and kd of your own code.
    print("implicit none")
