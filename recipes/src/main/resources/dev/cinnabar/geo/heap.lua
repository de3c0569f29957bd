-- A binary heap of tables, which has the one with the least `meters` at index 1.

local function push(heap, item)
  local at = #heap + 1
  while at > 1 do
    local parent = (at - at % 2) / 2
    if heap[parent].meters <= item.meters then break end
    heap[at], at = heap[parent], parent
  end
  heap[at] = item
end

local function pop(heap)
  local least, item, size = heap[1], heap[#heap], #heap - 1
  heap[size + 1] = nil
  local at, child = 1, 2
  while child <= size do
    if child < size and heap[child + 1].meters < heap[child].meters then child = child + 1 end
    if item.meters <= heap[child].meters then break end
    heap[at], at, child = heap[child], child, child * 2
  end
  if size > 0 then heap[at] = item end
  return least
end
