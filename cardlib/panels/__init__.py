"""Panels to play with in a notebook. Each has its own state, and takes an optional seed."""

from cardlib.panels._chances import WinningChances
from cardlib.panels._dealing import DealingTable
from cardlib.panels._due import WaitingForAnAce
from cardlib.panels._explorer import CardExplorer
from cardlib.panels._fivecard import FiveCardDraw
from cardlib.panels._flow import FlowingChances
from cardlib.panels._framed import Framed
from cardlib.panels._inspection import Inspection
from cardlib.panels._lab import ShuffleLab
from cardlib.panels._many_rounds import ManyRounds
from cardlib.panels._niuniu import NiuNiuTable
from cardlib.panels._odds import OddsCalculator
from cardlib.panels._player_or_code import BlackjackTable, Showdown
from cardlib.panels._prediction import PredictionTable
from cardlib.panels._showhand import ShowHandTable
from cardlib.panels._stepper import ShuffleStepper
from cardlib.panels._table import Table
from cardlib.panels._which_dealer import WhichDealer

__all__ = [
    "BlackjackTable",
    "CardExplorer",
    "DealingTable",
    "FiveCardDraw",
    "FlowingChances",
    "Framed",
    "Inspection",
    "ManyRounds",
    "NiuNiuTable",
    "OddsCalculator",
    "PredictionTable",
    "ShowHandTable",
    "Showdown",
    "ShuffleLab",
    "ShuffleStepper",
    "Table",
    "WaitingForAnAce",
    "WhichDealer",
    "WinningChances",
]
