"""Plans a party's downtime under any rule set, by playing its actions over every outcome.

- `jobs`: what a plan is made of
- `forecasts`: what one try, and then a job of several, may come to
- `sequences`: the sequences of jobs worth considering for an item
- `knapsack`: which of those fit the hours and the stock
- `planner`: all of it together
"""
