import type { ToolPart } from '@ghost-ui/core/chat-model';
import { createContext, useContext, useState } from 'react';

export const Unit = createContext('°C');

export function WeatherCard({ part }: { part: ToolPart }) {
  const { city, celsius, sky } = part.output as { city: string; celsius: number; sky: string };
  const unit = useContext(Unit);
  const [pinned, setPinned] = useState(false);
  return (
    <div className="weather">
      <strong>{(unit === '°C' ? celsius : celsius * 1.8 + 32) + unit}</strong>
      <span>
        {sky} in {city}
      </span>
      <button aria-pressed={pinned} onClick={() => setPinned(!pinned)}>
        Pin
      </button>
    </div>
  );
}
