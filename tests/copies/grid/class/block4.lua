local wins = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }

function findTwo(cells, mark)
  for _, w in ipairs(wins) do
    local a, b, c = cells[w[1]], cells[w[2]], cells[w[3]]
    if a == mark and b == mark and c == 0 then return w[3] end
    if a == mark and c == mark and b == 0 then return w[2] end
    if b == mark and c == mark and a == 0 then return w[1] end
  end
  return nil
end

function move(game)
  local cells = game:flat()
  local spot = findTwo(cells, game.me)
  if spot then return spot end
  spot = findTwo(cells, 3 - game.me)
  if spot then return spot end
  for i = 1, 9 do
    if cells[i] == 0 then return i end
  end
end
