import mujoco
import numpy as np


def print_joints(model, data):
    """Prints the inputs of `steplab joint` at the pose in `data`."""
    mujoco.mj_forward(model, data)
    inertia = np.zeros((model.nv, model.nv))
    for row, unit in zip(inertia, np.eye(model.nv)):
        mujoco.mj_mulM(model, data, row, unit)
    kp, kd = np.zeros((2, model.nv))
    for i in np.flatnonzero(model.actuator_trntype == mujoco.mjtTrn.mjTRN_JOINT):
        dof = model.jnt_dofadr[model.actuator_trnid[i, 0]]
        kp[dof] -= model.actuator_biasprm[i, 1] * model.actuator_gear[i, 0] ** 2
        kd[dof] -= model.actuator_biasprm[i, 2] * model.actuator_gear[i, 0] ** 2
    kp += model.jnt_stiffness[model.dof_jntid]
    integrator = mujoco.mjtIntegrator(model.opt.integrator).name
    implicit = {"mjINT_EULER": "damping", "mjINT_IMPLICIT": "all", "mjINT_IMPLICITFAST": "all"}
    print("inertia", inertia.tolist())
    print("kp", kp.tolist())  # If your own code computes the torque, enter its gains.
    print("kd", kd.tolist())
    print("damping", model.dof_damping.tolist())
    print("dt", model.opt.timestep)
    print("implicit", implicit.get(integrator, f"unknown: {integrator} is not covered"))
