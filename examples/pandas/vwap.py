"""Writes a DataFrame to Minke and queries it, with DolphinDB's own client:  python vwap.py HOST PORT"""

import sys

import dolphindb as ddb
import pandas as pd

session = ddb.session(sys.argv[1], int(sys.argv[2]), "admin", "123456")
session.run("share streamTable(1:0, `sym`price`qty, [SYMBOL, DOUBLE, LONG]) as fills")

fills = pd.DataFrame({"sym": ["A", "B", "A"], "price": [10.0, 50.0, 11.0], "qty": [100, 20, 300]})
session.run("tableInsert{fills}", fills)

vwap = session.run("select wavg(price, qty) as vwap from fills group by sym")
print(vwap)
