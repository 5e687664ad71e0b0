"""The yardstick: a slider and three charts, written the usual Streamlit way."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

step = st.slider("Step", 0, 200, 0)
x = np.linspace(0, 6, 100)
for index, column in enumerate(st.columns(3)):
    figure = go.Figure(go.Scatter(x=x, y=np.sin(x + step / 5 + index)), {"title": f"Step {step}"})
    column.plotly_chart(figure, key=str(index))
