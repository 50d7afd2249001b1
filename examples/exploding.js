const stiffness = 180, damping = 1.5, dt = 1 / 60;

function update(ball) {
  const stretch = ball.x - ball.target;
  const force = -stiffness * stretch - damping * ball.speed;
  ball.x += ball.speed * dt;
  ball.speed += force * dt;
  draw(ball);
}
