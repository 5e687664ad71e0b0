"""What the gradient descent page says under each view."""

DESCENT = r"""
### The idea
The gradient $\nabla f$ holds the slope of $f$ along each variable, and points the steepest way up. So take a
step the other way, and repeat:

$$\mathbf{p}' = \mathbf{p} - \alpha\,\nabla f(\mathbf{p})$$

The slope is true only nearby. On a parabola with second derivative $c > 0$, each update multiplies the
distance to the minimum by $1 - \alpha c$. It overshoots when $\alpha > 1/c$ and diverges when $\alpha > 2/c$.
Momentum keeps part of the last move: $\mathbf{v}' = \beta\,\mathbf{v} - \alpha\,\nabla f$ and
$\mathbf{p}' = \mathbf{p} + \mathbf{v}'$.

### Symbols
$\mathbf{p}$ is the point, $\alpha$ the learning rate, $\mathbf{v}$ the velocity, which starts at 0, and
$\beta$ the share of it that is kept. A prime marks a value after the update. In a network, $\mathbf{p}$ is
all the weights and $f$ is the cost on the training data.

### Common mistakes
- Adding the gradient, which climbs.
- Using the new $x$ in the slope for $y$. Both slopes are taken at the old point.
- Taking a zero gradient for the lowest point. It may be a local minimum, a saddle or a maximum.
"""

SURFACE = r"""
### The idea
A function of two variables is a landscape, and its contour map is that landscape seen from above. Descent
sees neither: it knows only the slope under its feet, and moves by
$\mathbf{p}' = \mathbf{p} - \alpha\,\nabla f$. A function of one variable is shown as a curve.

### Symbols
$\mathbf{p} = (x, y)$ is the point, $\nabla f$ the gradient and $\alpha$ the learning rate. A prime marks a
value after the update. The map's contours are closer in value near the lowest point.

### Common mistakes
- Giving the gradient a third entry for the height. It lies in the plane of the map.
- Expecting it to point at the minimum. It is at right angles to the contour.
"""

NEWTON = r"""
### The idea
Match $f$ at the current point with a quadratic that has the same slope and curvature, and go straight to where
that quadratic is flat:

$$\mathbf{p}' = \mathbf{p} - H^{-1}\,\nabla f$$

There is no rate to choose, and near a minimum where $H$ has an inverse the error is roughly squared at each
update. But with $n$ weights $H$ has $n^2$ entries and solving with it takes about $n^3$ operations, so large
networks use the gradient alone.

### Symbols
The **gradient** $\nabla f$ is the column of first derivatives of a function with one output. A **Jacobian** has
a row of first derivatives for each output, so that of $f$ is $\nabla f^\top$. The **Hessian** $H$ is the
Jacobian of the gradient: $H_{ij} = \partial^2 f / \partial p_i\,\partial p_j$. In the table a semicolon starts
a new row. A prime on the point marks its value after the update.

### Common mistakes
- Dividing $f$ by its slope, which seeks a root of $f$. A minimum is a root of the slope.
- Trusting it to go downhill. It is drawn to maxima and saddles too.
- Inverting $H$ entry by entry.
"""

RACE = r"""
### The idea
In a ravine the steep direction limits the rate and the gentle one sets the time taken. Momentum adds up the
gradients, so those that alternate cancel and those that agree build up. Newton's method divides each direction
by its own curvature. The race counts updates, and Newton's cost far more each when there are many variables.

### Symbols
$\mathbf{p}$ is each method's own point, $\nabla f$ and $H$ the gradient and Hessian there, and $\mathbf{v}$
its last move. $\alpha$ is the rate and $\beta$ the momentum. Heights below $10^{-8}$ of the start's are drawn
at that level.

### Common mistakes
- Raising $\beta$ without thought. On a steady slope the step grows to $1/(1 - \beta)$ times the plain one.
- Expecting $f$ to fall at every update under momentum or Newton's method.
"""
