title: Stability
