def test_lists_each_type_with_its_visibility(undersea):
    rows = [line.split() for line in undersea("waters").stdout.decode().splitlines()[1:]]
    metres = {row[0]: float(row[1]) for row in rows}
    assert " ".join(metres) == "I IA IB II III 1C 3C 5C 7C 9C pure pool fog"
    assert metres["pure"] > metres["I"] > metres["IB"] > 10 > metres["3C"] > metres["9C"] > 0.5
