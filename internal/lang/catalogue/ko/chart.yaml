"broken": "위반"
"measure": "측정값"
